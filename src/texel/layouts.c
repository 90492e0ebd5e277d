/* Every layout is a grid of equal blocks, each in one piece of memory. They differ in the block's
 * shape, the order of the blocks, and the order of the texels in a block.
 *
 *    across
 *   |------>
 *   +------+------+ -        tiles      3DS        Dreamcast
 *   |      |      | | down   0 1 2 3    0 1 4 5    0 2 8 A
 *   +------+------+ v        8 9 A B    2 3 6 7    1 3 9 B
 *   |      |      |
 *   +------+------+
 */
#include "../core/integer.h"
#include "bytes.h"
#include "span.h"

static uint32_t block_width(const texel_plane *plane)
{
    return UINT32_C(1) << plane->block_w_log2;
}

static uint32_t block_height(const texel_plane *plane)
{
    return UINT32_C(1) << plane->block_h_log2;
}

static uint32_t block_bits(const texel_plane *plane)
{
    return (uint32_t)plane->bits << plane->block_w_log2 << plane->block_h_log2;
}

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

/* The GameCube keeps the first halves of a block's 32-bit texels apart from their second halves. */
enum {
    SECOND_HALF = 32
};

static bool has_split_texels(const texel_plane *plane)
{
    return plane->bits == 32 && plane->layout->splits_words;
}

static bool has_plain_rows(const texel_plane *plane)
{
    return plane->layout->order == NULL && !has_split_texels(plane);
}

static uint32_t block_start_bit(const texel_plane *plane, uint32_t x, uint32_t y)
{
    return (x >> plane->block_w_log2) * plane->across + (y >> plane->block_h_log2) * plane->down;
}

static uint32_t texel_start_bit(const texel_plane *plane, uint32_t x, uint32_t y)
{
    const uint32_t column = x & (block_width(plane) - 1);
    const uint32_t row = y & (block_height(plane) - 1);
    const uint32_t place = plane->layout->order != NULL ? plane->layout->order(column, row)
                                                        : (row << plane->block_w_log2) + column;
    return block_start_bit(plane, x, y) + place * (has_split_texels(plane) ? 16U : plane->bits);
}

/* How many of the `count` texels from column x on follow each other in memory. */
static unsigned run_in_block(const texel_plane *plane, unsigned x, unsigned count)
{
    const uint32_t to_edge = block_width(plane) - (x & (block_width(plane) - 1));
    return has_plain_rows(plane) ? (unsigned)min_u32(count, to_edge) : 1;
}

static uint32_t read_split_texel(const texel_plane *plane, size_t offset)
{
    const uint8_t *half = plane->bytes + offset;
    const uint8_t bytes[4] = {half[0], half[1], half[SECOND_HALF], half[SECOND_HALF + 1]};
    const texel_plane whole = {.bytes = bytes, .format = plane->format, .bits = 32};
    uint32_t value = 0;
    cby__read_run(&whole, 0, 0, 0, &value, 1);
    return value;
}

static void write_split_texel(const texel_plane *plane, size_t offset, uint32_t value)
{
    uint8_t bytes[4];
    const texel_plane whole = {.writable = bytes, .format = plane->format, .bits = 32};
    const byte_runs halves = {.length = 2,
                              .count = 2,
                              .to_step = SECOND_HALF,
                              .from_step = 2,
                              .store_size = plane->store_size};
    cby__write_run(&whole, 0, 0, &value, 1);
    cby__copy_runs(plane->writable + offset, bytes, &halves);
}

static void read_from_blocks(const texel_plane *plane, unsigned x, unsigned y, bool down,
                             uint32_t *values, unsigned count)
{
    for (unsigned done = 0, run = 0; done < count; done += run) {
        const uint32_t bit = texel_start_bit(plane, down ? x : x + done, down ? y + done : y);
        run = down ? 1 : run_in_block(plane, x + done, count - done);
        if (has_split_texels(plane)) {
            values[done] = read_split_texel(plane, (size_t)(bit / 8));
        } else {
            cby__read_run(plane, (size_t)(bit / 8), bit % 8, 0, values + done, run);
        }
    }
}

static void write_to_blocks(const texel_plane *plane, unsigned x, unsigned y,
                            const uint32_t *values, unsigned count)
{
    for (unsigned done = 0, run = 0; done < count; done += run) {
        const uint32_t bit = texel_start_bit(plane, x + done, y);
        run = run_in_block(plane, x + done, count - done);
        if (has_split_texels(plane)) {
            write_split_texel(plane, (size_t)(bit / 8), values[done]);
        } else {
            cby__write_run(plane, (size_t)(bit / 8), bit % 8, values + done, run);
        }
    }
}

/* One end of a copy of whole blocks, in bytes. */
typedef struct {
    size_t start, across, down, row;
} block_walk;

/* Sees `plane` from (x, y) on as blocks shaped like those of `model`, if it can be seen so. */
static bool walk_blocks(const texel_plane *plane, const texel_plane *model, unsigned x, unsigned y,
                        block_walk *walk)
{
    const size_t block_row = (size_t)(block_width(model) * model->bits / 8);
    if (plane->layout == NULL) {
        const size_t stride = (size_t)plane->stride;
        *walk = (block_walk){linear_offset(plane, x, y), block_row, stride << model->block_h_log2,
                             stride};
        return has_plain_rows(model) && x * plane->bits % 8 == 0;
    }
    *walk = (block_walk){(size_t)(block_start_bit(plane, x, y) / 8), (size_t)(plane->across / 8),
                         (size_t)(plane->down / 8), block_row};
    return plane->block_w_log2 == model->block_w_log2 &&
           plane->block_h_log2 == model->block_h_log2 &&
           plane->layout->order == model->layout->order &&
           has_split_texels(plane) == has_split_texels(model) &&
           ((x & (block_width(model) - 1)) | (y & (block_height(model) - 1))) == 0;
}

/* The quick way to upload tiles. False, with nothing done, unless the move is of whole blocks. */
static bool copy_whole_blocks(const texel_move *move)
{
    const texel_plane *model = move->to->layout != NULL ? move->to : move->from;
    const cby_rect *rect = &move->rect;
    block_walk to;
    block_walk from;
    if (((rect->w & (block_width(model) - 1)) | (rect->h & (block_height(model) - 1))) != 0 ||
        block_bits(model) < 8 || !walk_blocks(move->to, model, move->x, move->y, &to) ||
        !walk_blocks(move->from, model, rect->x, rect->y, &from)) {
        return false;
    }

    /* Between blocks, one call takes a row of them; with a linear end, the rows of one. */
    size_t calls = (size_t)rect->w >> model->block_w_log2;
    byte_runs runs = {0, (size_t)block_height(model), to.row, from.row, move->to->store_size};
    if (move->to->layout == NULL || move->from->layout == NULL) {
        runs.length = move->to->layout != NULL ? to.row : from.row;
    } else {
        runs = (byte_runs){(size_t)(block_bits(model) / 8), calls, to.across, from.across,
                           runs.store_size};
        calls = 1;
    }
    for (unsigned bands = (unsigned)rect->h >> model->block_h_log2; bands != 0; bands--) {
        for (size_t i = 0; i < calls; i++) {
            cby__copy_runs(move->to->writable + to.start + i * to.across,
                           move->from->bytes + from.start + i * from.across, &runs);
        }
        to.start += to.down;
        from.start += from.down;
    }
    return true;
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

/* Moves bit k of 16 to bit 2k. */
static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 8) & UINT32_C(0x00FF00FF);
    bits = (bits | bits << 4) & UINT32_C(0x0F0F0F0F);
    bits = (bits | bits << 2) & UINT32_C(0x33333333);
    return (bits | bits << 1) & UINT32_C(0x55555555);
}

static uint32_t morton_x_first(uint32_t x, uint32_t y)
{
    return spread_bits(x) | spread_bits(y) << 1;
}

static uint32_t morton_y_first(uint32_t x, uint32_t y)
{
    return spread_bits(y) | spread_bits(x) << 1;
}

#define BLOCK_LAYOUT                                                                               \
    .pad = pad_to_blocks, .read = read_from_blocks, .write = write_to_blocks,                      \
    .copy_blocks = copy_whole_blocks

const cby_layout cby_layout_tiles = {BLOCK_LAYOUT, .shape = shape_tiles};
const cby_layout cby_layout_tile_columns = {BLOCK_LAYOUT, .shape = shape_tiles, .down_first = true};
const cby_layout cby_layout_psp = {BLOCK_LAYOUT, .shape = shape_psp};
const cby_layout cby_layout_gamecube = {BLOCK_LAYOUT, .shape = shape_gamecube,
                                        .splits_words = true};
const cby_layout cby_layout_3ds = {BLOCK_LAYOUT, .shape = shape_tiles, .order = morton_x_first};
const cby_layout cby_layout_dreamcast = {BLOCK_LAYOUT, .shape = shape_dreamcast,
                                         .order = morton_y_first};
