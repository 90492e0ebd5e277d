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
#ifndef CUBBY_TEXEL_BLOCKS_H
#define CUBBY_TEXEL_BLOCKS_H

#include "plane.h"

static inline uint32_t block_width(const texel_plane *plane)
{
    return UINT32_C(1) << plane->block_w_log2;
}

static inline uint32_t block_height(const texel_plane *plane)
{
    return UINT32_C(1) << plane->block_h_log2;
}

static inline uint32_t block_bits(const texel_plane *plane)
{
    return (uint32_t)plane->bits << plane->block_w_log2 << plane->block_h_log2;
}

/* The GameCube keeps the first halves of a block's 32-bit texels apart from their second halves. */
static inline bool has_split_texels(const texel_plane *plane)
{
    return plane->bits == 32 && plane->layout->splits_words;
}

static inline bool has_plain_rows(const texel_plane *plane)
{
    return plane->layout->morton_x == 0 && !has_split_texels(plane);
}

static inline uint32_t block_start_bit(const texel_plane *plane, uint32_t x, uint32_t y)
{
    return (x >> plane->block_w_log2) * plane->across + (y >> plane->block_h_log2) * plane->down;
}

void cby__read_blocks(const texel_plane *plane, unsigned x, unsigned y, bool down, uint32_t *values,
                      unsigned count);
void cby__write_blocks(const texel_plane *plane, unsigned x, unsigned y, const uint32_t *values,
                       unsigned count);

/* The quick way to upload tiles. False, with nothing done, unless the move is of whole blocks. */
bool cby__copy_blocks(const texel_move *move);

#endif
