#include "cubby/draw.h"

#include <stdbool.h>

enum {
    PSX_MEMORY_WIDTH = 1024, /* in halfwords */
    PSX_MEMORY_HEIGHT = 512,
    PSX_PAGE_SIDE = 256, /* in texels */
    PSX_PALETTE_STEP = 16
};

const cby_request cby_psx_palette_request = {.align_x = PSX_PALETTE_STEP,
                                             .rotate = CBY_ROTATE_NEVER};

/* Texels along one axis, and the step between the pages on that axis as a power of two. */
typedef struct {
    uint16_t start, length;
    uint8_t step_bits;
    bool backwards;
} psx_span;

/* The page that shows a span, and the span's two ends on it in the order that they are drawn. */
typedef struct {
    uint16_t page, ends[2];
} psx_window;

/* The GPU leaves out the far end, so a backward span runs from its last texel to the one before
 * its first. The latest page that begins before both ends leaves most room after them. */
static bool psx_find_window(psx_span span, uint32_t highest, psx_window *out)
{
    const bool falls = span.backwards && span.length != 0;
    if (falls && span.start == 0) {
        return false;
    }
    const uint32_t lowest = (uint32_t)span.start - (falls ? 1 : 0);
    const uint32_t page = lowest >> span.step_bits;
    const uint32_t low = lowest - (page << span.step_bits);
    out->page = (uint16_t)page;
    out->ends[falls] = (uint16_t)low;
    out->ends[!falls] = (uint16_t)(low + span.length);
    return low + span.length <= highest;
}

static uint16_t psx_uv_word(uint16_t u, uint16_t v)
{
    return (uint16_t)((u & 0xFFU) | (v & 0xFFU) << 8);
}

static cby_status psx_map(const cby_region *region, uint8_t bits, uint8_t flip, uint32_t highest,
                          cby_psx_texture *out)
{
    if (bits != 4 && bits != 8 && bits != 16) {
        return CBY_ERR_FORMAT;
    }
    const unsigned mode = bits / 8U; /* 0, 1 or 2, as the page word has it */
    const cby_rect rect = region->rect;
    const bool rotated = region->rotated != 0;
    const bool flip_x = (flip & CBY_FLIP_X) != 0;
    const bool flip_y = (flip & CBY_FLIP_Y) != 0;
    const psx_span across = {rect.x, rect.w, (uint8_t)(8 - mode), rotated ? !flip_y : flip_x};
    const psx_span down = {rect.y, rect.h, 8, rotated ? flip_x : flip_y};
    const uint32_t width = (uint32_t)PSX_MEMORY_WIDTH << (2 - mode);
    psx_window u;
    psx_window v;
    if (rect.x >= width || rect.w > width - rect.x || rect.y >= PSX_MEMORY_HEIGHT ||
        rect.h > PSX_MEMORY_HEIGHT - rect.y || !psx_find_window(across, highest, &u) ||
        !psx_find_window(down, highest, &v)) {
        return CBY_ERR_RANGE;
    }
    out->page = (uint16_t)(u.page | (unsigned)v.page << 4 | mode << 7);
    out->uv[0] = psx_uv_word(u.ends[0], v.ends[0]);
    out->uv[1] = psx_uv_word(u.ends[!rotated], v.ends[rotated]);
    out->uv[2] = psx_uv_word(u.ends[rotated], v.ends[!rotated]);
    out->uv[3] = psx_uv_word(u.ends[1], v.ends[1]);
    return CBY_OK;
}

cby_status cby_psx_sprite(const cby_region *region, uint8_t bits, cby_psx_texture *out)
{
    if (region == NULL || region->rotated || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_status status = psx_map(region, bits, 0, PSX_PAGE_SIDE, out);
    if (status == CBY_OK) {
        out->uv[1] = out->uv[2] = out->uv[3] = 0;
    }
    return status;
}

cby_status cby_psx_quad(const cby_region *region, uint8_t bits, uint8_t flip, cby_psx_texture *out)
{
    if (region == NULL || flip > (CBY_FLIP_X | CBY_FLIP_Y) || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    return psx_map(region, bits, flip, PSX_PAGE_SIDE - 1, out);
}

cby_status cby_psx_palette(const cby_region *region, uint16_t *word)
{
    if (region == NULL || region->rotated || region->rect.h != 1 || word == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_rect rect = region->rect;
    if (rect.x % PSX_PALETTE_STEP != 0 || rect.x >= PSX_MEMORY_WIDTH ||
        rect.w > PSX_MEMORY_WIDTH - rect.x || rect.y >= PSX_MEMORY_HEIGHT) {
        return CBY_ERR_RANGE;
    }
    *word = (uint16_t)((unsigned)rect.y << 6 | (unsigned)rect.x / PSX_PALETTE_STEP);
    return CBY_OK;
}
