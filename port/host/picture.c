#include "picture.h"

#include "heap.h"

void must(cby_status status, const char *doing)
{
    if (status < 0) {
        fail("cannot %s: %s", doing, cby_status_text(status));
    }
}

picture picture_new(uint16_t w, uint16_t h, const cby_color *palette, uint16_t palette_count)
{
    const uint32_t stride = palette == NULL ? w * 4U : w;
    return (picture){.texels = allocate(h, stride),
                     .stride = stride,
                     .width = w,
                     .height = h,
                     .format = palette == NULL ? CBY_FORMAT_RGBA8888 : CBY_FORMAT_INDEX8,
                     .palette = palette,
                     .palette_count = palette_count};
}

picture picture_part(const picture *whole, cby_rect rect)
{
    const picture part = picture_new(rect.w, rect.h, whole->palette, whole->palette_count);
    const cby_image image = cby_surface_image(whole);
    must(cby_copy(&part, 0, 0, &image, rect), "crop an image");
    return part;
}

picture picture_in_color(const cby_image *image)
{
    const picture colored = picture_new(image->width, image->height, NULL, 0);
    must(cby_blit(&colored, 0, 0, image, NULL), "read texels");
    return colored;
}

void picture_replace(picture *old, picture with)
{
    release(old->texels);
    *old = with;
}

void picture_paint(const cby_surface *onto, uint16_t x, uint16_t y, const picture *from,
                   const cby_blit_config *config)
{
    const cby_image image = cby_surface_image(from);
    must(cby_blit(onto, x, y, &image, config), "paint an image");
}
