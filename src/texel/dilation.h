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
    uint64_t grown; /* reached, but not original */
} window_row;

typedef struct dilate_window {
    window_row *rows; /* with one more of zeros above and below */
    unsigned row_count, core_top, core_bottom, radius;
    uint64_t core, inside; /* columns: of the core, and of the image */
    unsigned x, y;         /* of bit 0 of row 0, on the surface */

    /* Gives each texel that `bits` names in a row, from left to right, the value of the one at
     * (dx, dy) from it. `bits` is not 0. */
    void (*copy)(const struct dilate_window *window, unsigned row, uint64_t bits, int dx, int dy);
    const texel_plane *plane;
    uint8_t *texels; /* at (x, y) */
    size_t stride;
    uint32_t kept_in_value; /* the bits of a texel that a copy leaves alone */
    texel_unit kept_in_memory;
} dilate_window;

/* Sets `copy` to the quickest that suits the window's plane. */
void cby__choose_copier(dilate_window *window, uint32_t kept_bits);

/* Takes the original coverage in `p`. Grows it, and fills the core's texels. */
void cby__dilate_window(const dilate_window *window);

#endif
