/* Dilation works a tile at a time, on a window of coverage bits that is one word wide:
 *
 *   bit 0                      63
 *     +------------------------+
 *     |  done                  |  radius rows
 *     |      +----------+------+
 *     |      |   core   |      |
 *     +------+----------+      |
 *     |          to be redone  |  radius rows
 *     +------------------------+
 *
 * The halo holds all that can reach the core. Tiles go in reading order, so above and to the left
 * its texels are final. The rest of it is filled as far as the core needs, and again by the tiles
 * that own it. So the surface is its own buffer, and only bits need scratch. */
#ifndef CUBBY_TEXEL_DILATION_H
#define CUBBY_TEXEL_DILATION_H

#include "bytes.h"
#include "plane.h"

/* A texel's distance from the original shape, modulo 3, is its bit of `p` and of `q`:
 * 10 is 0, 01 is 1, 11 is 2, and 00 is not reached. */
typedef struct TEXEL_MAY_ALIAS {
    uint64_t p, q;
    uint64_t from_below; /* texels whose parent is in the row below */
} window_row;

typedef struct dilate_window {
    window_row *rows; /* with one more of zeros above and below */
    unsigned row_count, core_top, core_bottom, radius;
    uint64_t core, inside; /* columns: of the core, and of the image */
    unsigned x, y;         /* of bit 0 of row 0, on the surface */

    /* Gives each texel that `bits` names in a row, from left to right, the value of the one at
     * (dx, dy) from it. Null for plain words, which the sweeps copy in line. */
    void (*copy)(const struct dilate_window *window, unsigned row, uint64_t bits, int dx, int dy);
    const texel_plane *plane;
    uint8_t *texels; /* at (x, y) */
    size_t stride;
    uint32_t kept_in_value; /* the bits of a texel that a copy leaves alone */
    texel_unit kept_in_memory;
} dilate_window;

static inline void *window_texels(const dilate_window *window, unsigned row)
{
    return window->texels + row * window->stride;
}

/* For `bits` other than 0, with no instruction and no library call for it. The multiplier is a de
 * Bruijn sequence: its top five bits differ for each shift. */
static inline size_t lowest_set_bit_by_table(uint64_t bits)
{
    static const uint8_t shifts[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                       15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                       16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    const bool high = (uint32_t)bits == 0;
    const uint32_t half = (uint32_t)(high ? bits >> 32 : bits);
    return (high ? 32U : 0U) + shifts[(uint32_t)((half & (0 - half)) * UINT32_C(0x077CB531)) >> 27];
}

static inline size_t lowest_set_bit(uint64_t bits)
{
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
    return (size_t)__builtin_ctzll(bits);
#else
    return lowest_set_bit_by_table(bits);
#endif
}

/* Sets `copy` to the quickest that suits the window's plane. */
void cby__choose_copier(dilate_window *window, uint32_t kept_bits);

/* Takes the original coverage in `p`. Grows it, and fills the core's texels. */
void cby__dilate_window(const dilate_window *window);

#endif
