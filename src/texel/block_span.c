/* Spans of texels in a layout other than linear. */
#include "../core/integer.h"
#include "blocks.h"
#include "bytes.h"
#include "span.h"

/* Bytes between the halves of a split texel. */
enum { SECOND_HALF = 32 };

/* Spreads the low bits of `value` over the set bits of `mask`. */
static uint32_t deposit_bits(uint32_t value, uint32_t mask)
{
    uint32_t result = 0;
    for (; mask != 0 && value != 0; mask &= mask - 1, value >>= 1) {
        result |= value & 1 ? mask & (0 - mask) : 0;
    }
    return result;
}

/* Walks along a row or down a column. Positions are in bits. Inside a block, one coordinate's share
 * of the position is a counter spread over the bits of `mask`. */
typedef struct {
    uint32_t base, block_step;
    uint32_t counter, mask;
} block_cursor;

static block_cursor cursor_at(const texel_plane *plane, unsigned x, unsigned y, bool down)
{
    const uint32_t step = has_split_texels(plane) ? 16U : plane->bits;
    const uint32_t all = (block_width(plane) << plane->block_h_log2) - 1;
    const uint32_t from_x =
        plane->layout->morton_x != 0 ? plane->layout->morton_x & all : block_width(plane) - 1;
    const uint32_t x_mask = from_x * step;
    const uint32_t y_mask = (all ^ from_x) * step;
    const uint32_t x_share = deposit_bits(x, x_mask);
    const uint32_t y_share = deposit_bits(y, y_mask);
    const uint32_t start = block_start_bit(plane, x, y);
    return down ? (block_cursor){start + x_share, plane->down, y_share, y_mask}
                : (block_cursor){start + y_share, plane->across, x_share, x_mask};
}

/* Gives the cursor's position, and moves it on by one texel. */
static inline uint32_t cursor_next(block_cursor *cursor)
{
    const uint32_t bit = cursor->base + cursor->counter;
    cursor->counter = (cursor->counter - cursor->mask) & cursor->mask;
    if (cursor->counter == 0) {
        cursor->base += cursor->block_step;
    }
    return bit;
}

/* The same format, as one linear row in `bytes`. */
static texel_plane plane_on_stack(const texel_plane *plane, void *bytes)
{
    return (texel_plane){
        .bytes = bytes, .writable = bytes, .format = plane->format, .bits = plane->bits};
}

void cby__read_blocks(const texel_plane *plane, unsigned x, unsigned y, bool down, uint32_t *values,
                      unsigned count)
{
    block_cursor cursor = cursor_at(plane, x, y, down);
    if (plane->bits < 8) {
        const unsigned flip = small_texel_flip(plane);
        for (unsigned i = 0; i < count; i++) {
            const uint32_t bit = cursor_next(&cursor);
            values[i] =
                (unsigned)plane->bytes[bit / 8] >> (bit % 8 ^ flip) & ((1U << plane->bits) - 1);
        }
        return;
    }
    const size_t gap = has_split_texels(plane) ? SECOND_HALF - 2 : 0;
    uint8_t gathered[SPAN_MAX * 4];
    uint8_t *out = gathered;
    for (unsigned i = 0; i < count; i++) {
        const uint8_t *in = plane->bytes + cursor_next(&cursor) / 8;
        for (size_t k = 0; k < plane->bits / 8U; k++) {
            *out++ = in[k < 2 ? k : k + gap];
        }
    }
    const texel_plane row = plane_on_stack(plane, gathered);
    cby__read_run(&row, 0, 0, 0, values, count);
}

/* A block's share of the span at a time. */
static void write_plain_rows(const texel_plane *plane, unsigned x, unsigned y,
                             const uint32_t *values, unsigned count)
{
    const uint32_t width = block_width(plane);
    const uint32_t row = (y & (block_height(plane) - 1)) << plane->block_w_log2;
    for (unsigned done = 0, run = 0; done < count; done += run) {
        const uint32_t column = (x + done) & (width - 1);
        const uint32_t bit = block_start_bit(plane, x + done, y) + (row + column) * plane->bits;
        run = (unsigned)min_u32(count - done, width - column);
        cby__write_run(plane, (size_t)(bit / 8), bit % 8, values + done, run);
    }
}

/* Texels of 16 or 32 bits, each in one aligned store or two. */
static void scatter_texels(const texel_plane *plane, block_cursor cursor, const uint32_t *values,
                           unsigned count)
{
    union {
        uint32_t words[SPAN_MAX];
        uint16_t halves[2 * SPAN_MAX];
    } packed;
    const texel_plane row = plane_on_stack(plane, &packed);
    const bool split = has_split_texels(plane);
    cby__write_run(&row, 0, 0, values, count);
    for (size_t i = 0; i < count; i++) {
        volatile void *const out = plane->writable + cursor_next(&cursor) / 8;
        if (row.bits == 16) {
            *(volatile texel_half *)out = packed.halves[i];
        } else if (split) {
            ((volatile texel_half *)out)[0] = packed.halves[2 * i];
            ((volatile texel_half *)out)[SECOND_HALF / 2] = packed.halves[2 * i + 1];
        } else {
            *(volatile texel_word *)out = packed.words[i];
        }
    }
}

static void write_one_texel(const texel_plane *plane, uint32_t bit, uint32_t value)
{
    if (!has_split_texels(plane)) {
        cby__write_run(plane, (size_t)(bit / 8), bit % 8, &value, 1);
        return;
    }
    uint8_t bytes[4];
    const texel_plane whole = plane_on_stack(plane, bytes);
    const byte_runs halves = {.length = 2,
                              .count = 2,
                              .to_step = SECOND_HALF,
                              .from_step = 2,
                              .store_size = plane->store_size};
    cby__write_run(&whole, 0, 0, &value, 1);
    cby__copy_runs(plane->writable + bit / 8, bytes, &halves);
}

void cby__write_blocks(const texel_plane *plane, unsigned x, unsigned y, const uint32_t *values,
                       unsigned count)
{
    if (has_plain_rows(plane)) {
        write_plain_rows(plane, x, y, values, count);
        return;
    }
    block_cursor cursor = cursor_at(plane, x, y, false);
    const unsigned store = has_split_texels(plane) ? 2 : plane->bits / 8U;
    if (store >= 2 && store >= plane->store_size && ((uintptr_t)plane->bytes & (store - 1)) == 0) {
        scatter_texels(plane, cursor, values, count);
        return;
    }
    for (unsigned i = 0; i < count; i++) {
        write_one_texel(plane, cursor_next(&cursor), values[i]);
    }
}
