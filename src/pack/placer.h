/* The loop shared by the packers that take an item and look for its place. */
#ifndef CUBBY_PACK_PLACER_H
#define CUBBY_PACK_PLACER_H

#include "sheet.h"

/* Lower is better. */
typedef struct {
    uint32_t first, second;
} pack_score;

typedef struct {
    cby_rect cell; /* w = 0 means nowhere */
    pack_score score;
    uint16_t source; /* the packer's own note of where it found the cell */
} pack_spot;

typedef struct {
    /* Proposes the shape's possible places to `best`, and changes nothing. */
    void (*find)(void *state, pack_shape shape, pack_spot *best);
    void (*take)(void *state, const pack_spot *spot);
} pack_placer;

/* The earlier of two equal spots stays. */
static inline bool beats_spot(pack_score score, const pack_spot *best)
{
    return best->cell.w == 0 || score.first < best->score.first ||
           (score.first == best->score.first && score.second < best->score.second);
}

static inline void propose_spot(pack_spot *best, cby_rect cell, pack_score score, size_t source)
{
    if (beats_spot(score, best)) {
        *best = (pack_spot){cell, score, (uint16_t)source};
    }
}

static inline pack_score bottom_left_score(cby_rect cell)
{
    return (pack_score){(uint32_t)cell.y + cell.h, cell.x};
}

/* Places each item of the sheet's queue that fits, in the method's order. */
void cby__place_queue(pack_sheet *sheet, const pack_placer *placer, void *state);

#endif
