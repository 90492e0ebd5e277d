/* A list of free rectangles. */
#ifndef CUBBY_PACK_SPACES_H
#define CUBBY_PACK_SPACES_H

#include "placer.h"

/* A full list forgets its smallest rectangle. That wastes a little room in sets of thousands, and
 * keeps an item's cost from growing with their number. */
enum { MAX_SPACES = 512 };

typedef struct {
    pack_sheet *sheet;
    cby_rect *rects;
    uint16_t count, capacity;
} pack_spaces;

/* An empty list in scratch memory, with room for `wanted` or MAX_SPACES. */
pack_spaces cby__spaces_make(pack_sheet *sheet, void **scratch, uint32_t wanted);

/* Ignores a rectangle with no area. */
void cby__spaces_add(pack_spaces *spaces, cby_rect rect);

/* The last rectangle takes its number. */
static inline cby_rect remove_space(pack_spaces *spaces, size_t index)
{
    const cby_rect rect = spaces->rects[index];
    spaces->rects[index] = spaces->rects[--spaces->count];
    return rect;
}

/* Proposes the corner of each rectangle that holds the shape, scored by a CBY_FIT_. */
void cby__spaces_find(const pack_spaces *spaces, pack_shape shape, uint8_t fit, pack_spot *best);

/* For disjoint rectangles: adds one, merged with those that share a whole edge with it. */
void cby__spaces_merge(pack_spaces *spaces, cby_rect rect);

/* For disjoint rectangles: takes a spot that was found, and cuts the rest in two by a CBY_CUT_. */
void cby__spaces_cut(pack_spaces *spaces, const pack_spot *spot, uint8_t cut);

#endif
