#include "plane.h"

#include "../core/integer.h"
#include "color.h"

/* Whether stride * rows fits 32 bits and a size_t, with no 64-bit product. */
static bool plane_is_addressable(const texel_plane *plane)
{
    const uint32_t low = (plane->stride & 0xFFFF) * plane->rows;
    const uint32_t high = (plane->stride >> 16) * plane->rows + (low >> 16);
    const uint32_t limit = plane->layout != NULL ? 0x1FFF : 0xFFFF; /* blocks are found by bit */
    return high <= (sizeof(size_t) < 4 ? 0 : limit);
}

cby_status cby__measure_image(const cby_image *image, texel_plane *plane)
{
    plane->bytes = image->texels;
    plane->writable = NULL;
    plane->format = format_or_default(image->format);
    plane->layout = image->layout;
    plane->bits = plane->format->bits;
    plane->store_size = 0;
    plane->stride = image->stride;
    plane->columns = (uint32_t)image->left + image->width;
    plane->rows = max_u32((uint32_t)image->top + image->height, image->sheet_height);
    if (!cby__format_is_sound(plane->format)) {
        return CBY_ERR_FORMAT;
    }
    if ((plane->columns | plane->rows) > UINT16_MAX) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_status status = plane->layout != NULL ? plane->layout->pad(plane) : CBY_OK;
    if (status != CBY_OK) {
        return status;
    }
    const uint32_t tight = (plane->columns * plane->bits + 7) / 8;
    if (plane->stride == 0) {
        plane->stride = tight;
    }
    return plane->stride >= tight && plane_is_addressable(plane) ? CBY_OK : CBY_ERR_ARGUMENT;
}

cby_status cby__measure_surface(const cby_surface *surface, texel_plane *plane)
{
    if (surface == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_image image = cby_surface_image(surface);
    const cby_status status = cby__measure_image(&image, plane);
    if (status != CBY_OK) {
        return status;
    }
    const uint8_t unit = surface->store_size != 0 ? surface->store_size : 1;
    const uintptr_t odd_bits =
        (uintptr_t)surface->texels | (uintptr_t)(plane->stride * plane->rows);
    plane->writable = surface->texels;
    plane->store_size = unit;
    return unit <= 4 && unit != 3 && (odd_bits & (unit - 1U)) == 0 ? CBY_OK : CBY_ERR_ARGUMENT;
}

cby_status cby__open_image(const cby_image *image, texel_plane *plane)
{
    if (image == NULL || (image->texels == NULL && image->width != 0 && image->height != 0)) {
        return CBY_ERR_ARGUMENT;
    }
    return cby__measure_image(image, plane);
}

cby_status cby__open_surface(const cby_surface *surface, texel_plane *plane)
{
    const cby_status status = cby__measure_surface(surface, plane);
    if (status == CBY_OK && surface->texels == NULL && surface->width != 0 &&
        surface->height != 0) {
        return CBY_ERR_ARGUMENT;
    }
    return status;
}

cby_status cby__open_rect(const cby_surface *surface, cby_rect rect, unsigned gutter,
                          texel_plane *plane)
{
    const cby_status status = cby__open_surface(surface, plane);
    if (status == CBY_OK && !texel_rect_fits(rect, gutter, surface->width, surface->height)) {
        return CBY_ERR_ARGUMENT;
    }
    return status;
}

uint32_t cby_surface_stride(const cby_surface *surface)
{
    texel_plane plane;
    const bool works = cby__measure_surface(surface, &plane) == CBY_OK;
    return works && surface->width != 0 && surface->height != 0 ? plane.stride : 0;
}

size_t cby_surface_size(const cby_surface *surface)
{
    texel_plane plane;
    const bool works = cby__measure_surface(surface, &plane) == CBY_OK;
    return works && surface->width != 0 && surface->height != 0
               ? (size_t)(plane.stride * plane.rows)
               : 0;
}

cby_image cby_surface_image(const cby_surface *surface)
{
    if (surface == NULL) {
        return (cby_image){0};
    }
    return (cby_image){.texels = surface->texels,
                       .stride = surface->stride,
                       .width = surface->width,
                       .height = surface->height,
                       .format = surface->format,
                       .layout = surface->layout,
                       .palette = surface->palette,
                       .palette_count = surface->palette_count};
}
