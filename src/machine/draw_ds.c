#include "cubby/draw.h"

#include "../core/integer.h"

#define DS_TEXTURE_MEMORY (UINT32_C(512) << 10)
#define DS_PALETTE_MEMORY (UINT32_C(96) << 10)
#define DS_INDEX0_CLEAR   (UINT32_C(1) << 29)

/* The hardware's numbers for formats. */
enum { DS_NO_FORMAT, DS_INDEX2 = 2, DS_INDEX4, DS_INDEX8, DS_DIRECT = 7 };

static uint32_t ds_row_bytes(const cby_surface *page)
{
    return (uint32_t)page->width * page->format->bits / 8;
}

static uint32_t ds_format_of(const cby_surface *page)
{
    static const cby_format *const formats[] = {[DS_INDEX2] = CBY_FORMAT_INDEX2,
                                                [DS_INDEX4] = CBY_FORMAT_INDEX4,
                                                [DS_INDEX8] = CBY_FORMAT_INDEX8,
                                                [DS_DIRECT] = CBY_FORMAT_ABGR1555};
    if (page->format == NULL || page->layout != CBY_LAYOUT_LINEAR ||
        (page->stride != 0 && page->stride != ds_row_bytes(page))) {
        return DS_NO_FORMAT;
    }
    uint32_t number = DS_DIRECT;
    while (number != DS_NO_FORMAT && formats[number] != page->format) {
        number--;
    }
    return number;
}

static bool ds_takes_side(uint16_t side)
{
    return side >= 8 && side <= 1024 && is_power_of_two_or_zero(side);
}

cby_status cby_ds_texture(const cby_surface *page, uint32_t offset, uint32_t *word)
{
    if (page == NULL || word == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const uint32_t format = ds_format_of(page);
    if (format == DS_NO_FORMAT) {
        return CBY_ERR_FORMAT;
    }
    if (!ds_takes_side(page->width) || !ds_takes_side(page->height) || offset % 8 != 0 ||
        offset > DS_TEXTURE_MEMORY ||
        ds_row_bytes(page) * page->height > DS_TEXTURE_MEMORY - offset) {
        return CBY_ERR_RANGE;
    }
    *word = offset / 8 | (uint32_t)log2_u32(page->width / 8U) << 20 |
            (uint32_t)log2_u32(page->height / 8U) << 23 | format << 26 |
            (format != DS_DIRECT ? DS_INDEX0_CLEAR : 0);
    return CBY_OK;
}

cby_status cby_ds_palette(const cby_surface *page, uint32_t offset, uint32_t *word)
{
    if (page == NULL || word == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const uint32_t format = ds_format_of(page);
    if (format == DS_NO_FORMAT || format == DS_DIRECT) {
        return CBY_ERR_FORMAT;
    }
    /* The word has 13 bits, and counts 8 bytes for four colours, else 16. */
    const unsigned shift = format == DS_INDEX2 ? 3 : 4;
    const uint32_t base = offset >> shift;
    if (base << shift != offset || offset >= DS_PALETTE_MEMORY || base >> 13 != 0) {
        return CBY_ERR_RANGE;
    }
    *word = base;
    return CBY_OK;
}
