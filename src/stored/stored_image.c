/* A stored page as an image. */
#include "stored_format.h"

cby_status cby_stored_image(const cby_stored *stored, uint16_t page, const cby_format *format,
                            const cby_layout *layout, cby_image *out)
{
    if (!stored_is_open(stored) || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    if (page >= stored->pages) {
        return CBY_ERR_NOT_FOUND;
    }
    const uint8_t *bytes = stored->bytes;
    const uint16_t colors = stored_u16(bytes + STORED_AT_COLORS);
    const cby_surface shape = {
        .width = stored->width, .height = stored->height, .format = format, .layout = layout};
    const size_t size = cby_surface_size(&shape);
    const bool indexed = format != NULL && format->indexed;
    if (size == 0 || size > stored->page_size || indexed != (colors != 0) ||
        cby_format_bits(format) != bytes[STORED_AT_BITS]) {
        return CBY_ERR_FORMAT;
    }
    *out = cby_surface_image(&shape);
    out->texels = bytes + stored_u32(bytes + STORED_AT_TEXELS) + page * stored->page_size;
    out->palette = indexed ? (const cby_color *)(const void *)(bytes + STORED_HEADER_SIZE) : NULL;
    out->palette_count = colors;
    return CBY_OK;
}
