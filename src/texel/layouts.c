/* The layouts that have names. */
#include "../core/integer.h"
#include "blocks.h"

static cby_status pad_to_blocks(texel_plane *plane)
{
    const cby_status status = plane->bits == 24 ? CBY_ERR_FORMAT : plane->layout->shape(plane);
    if (status != CBY_OK) {
        return status;
    }
    plane->columns = round_up(plane->columns, block_width(plane));
    plane->rows = round_up(plane->rows, block_height(plane));

    const uint32_t row_bits = plane->stride != 0 ? plane->stride * 8 : plane->columns * plane->bits;
    const uint32_t block_row_bits = block_width(plane) * plane->bits;
    const bool down_first = plane->layout->down_first;
    plane->across = down_first ? block_row_bits * plane->rows : block_bits(plane);
    plane->down = down_first ? block_bits(plane) : row_bits << plane->block_h_log2;
    return (row_bits & (block_row_bits - 1)) == 0 ? CBY_OK : CBY_ERR_ARGUMENT;
}

static cby_status shape_tiles(texel_plane *plane)
{
    plane->block_w_log2 = 3;
    plane->block_h_log2 = 3;
    return CBY_OK;
}

static cby_status shape_psp(texel_plane *plane)
{
    plane->block_w_log2 = (uint8_t)(7 - log2_u32(plane->bits));
    plane->block_h_log2 = 3;
    return CBY_OK;
}

static cby_status shape_gamecube(texel_plane *plane)
{
    plane->block_w_log2 = plane->bits <= 8 ? 3 : 2;
    plane->block_h_log2 = plane->bits <= 4 ? 3 : 2;
    return plane->bits >= 4 ? CBY_OK : CBY_ERR_FORMAT;
}

static uint32_t power_of_two_from(uint32_t value)
{
    return value <= 1 ? 1 : UINT32_C(2) << log2_u32(value - 1);
}

/* Squares as large as the shorter side. A row has at least a byte. */
static cby_status shape_dreamcast(texel_plane *plane)
{
    const uint32_t tight = (power_of_two_from(plane->columns) * plane->bits + 7) / 8;
    if (!is_power_of_two_or_zero(plane->stride) || plane->stride >> 24 != 0) {
        return CBY_ERR_ARGUMENT;
    }
    plane->columns = max_u32(plane->stride, tight) * 8 >> log2_u32(plane->bits);
    plane->rows = power_of_two_from(plane->rows);
    plane->block_w_log2 = (uint8_t)min_u32(log2_u32(min_u32(plane->columns, plane->rows)), 15);
    plane->block_h_log2 = plane->block_w_log2;
    return CBY_OK;
}

#define BLOCK_LAYOUT                                                                               \
    .pad = pad_to_blocks, .read = cby__read_blocks, .write = cby__write_blocks,                    \
    .copy_blocks = cby__copy_blocks

const cby_layout cby_layout_tiles = {BLOCK_LAYOUT, .shape = shape_tiles};
const cby_layout cby_layout_tile_columns = {BLOCK_LAYOUT, .shape = shape_tiles, .down_first = true};
const cby_layout cby_layout_psp = {BLOCK_LAYOUT, .shape = shape_psp};
const cby_layout cby_layout_gamecube = {BLOCK_LAYOUT, .shape = shape_gamecube,
                                        .splits_words = true};
const cby_layout cby_layout_3ds = {BLOCK_LAYOUT, .shape = shape_tiles,
                                   .morton_x = UINT32_C(0x55555555)};
const cby_layout cby_layout_dreamcast = {BLOCK_LAYOUT, .shape = shape_dreamcast,
                                         .morton_x = UINT32_C(0xAAAAAAAA)};
