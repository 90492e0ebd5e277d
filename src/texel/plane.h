/* A plane is an image or a surface that has been checked and has its defaults filled in. Texels go
 * in and out of it as spans of values, whatever the format and the layout. */
#ifndef CUBBY_TEXEL_PLANE_H
#define CUBBY_TEXEL_PLANE_H

#include <stdbool.h>

#include "cubby/texel.h"

#include "../core/rect.h"

/* The most values in one span: a trade between stack and calls. */
enum { SPAN_MAX = 32 };

typedef struct {
    const uint8_t *bytes;
    uint8_t *writable; /* the same, or null in an image */
    const cby_format *format;
    const cby_layout *layout;
    uint8_t bits, store_size;
    uint8_t block_w_log2, block_h_log2; /* set by a layout, as are the two steps */
    uint32_t across, down;              /* bits from one block to the next */
    uint32_t stride;
    uint32_t columns, rows; /* padded to whole blocks */
} texel_plane;

/* A copy of `rect` of one plane to (x, y) of another. */
typedef struct {
    const texel_plane *to, *from;
    cby_rect rect;
    uint16_t x, y;
} texel_move;

/* Code that only blocks need is reached through here, so a linear program links none of it. */
struct cby_layout {
    cby_status (*pad)(texel_plane *plane);
    void (*read)(const texel_plane *plane, unsigned x, unsigned y, bool down, uint32_t *values,
                 unsigned count);
    void (*write)(const texel_plane *plane, unsigned x, unsigned y, const uint32_t *values,
                  unsigned count);
    bool (*copy_blocks)(const texel_move *move);

    cby_status (*shape)(texel_plane *plane); /* sets the size of a block */
    uint32_t morton_x; /* the bits of a texel's number in its block that x gives; 0: the lowest */
    bool down_first, splits_words;
};

/* These leave `texels` unchecked. */
cby_status cby__measure_image(const cby_image *image, texel_plane *plane);
cby_status cby__measure_surface(const cby_surface *surface, texel_plane *plane);

cby_status cby__open_image(const cby_image *image, texel_plane *plane);
cby_status cby__open_surface(const cby_surface *surface, texel_plane *plane);

/* Opens a surface to write `rect` and a gutter around it. */
cby_status cby__open_rect(const cby_surface *surface, cby_rect rect, unsigned gutter,
                          texel_plane *plane);

static inline bool texel_rect_fits(cby_rect rect, unsigned gutter, uint16_t width, uint16_t height)
{
    return rect_is_empty(rect) ||
           (rect.x >= gutter && (uint32_t)rect.x + rect.w + gutter <= width && rect.y >= gutter &&
            (uint32_t)rect.y + rect.h + gutter <= height);
}

/* The byte that holds texel (x, y) of a linear plane. */
static inline size_t linear_offset(const texel_plane *plane, unsigned x, unsigned y)
{
    const uint32_t column = (uint32_t)x * plane->bits / 8;
    return y * (size_t)plane->stride + (size_t)column;
}

#endif
