/* Hill climbing on the order of a mason's entries.
 *
 * A move shifts one entry, and stands if the loss is no greater. When moves stop paying, the first
 * part of the wall is frozen and the climb goes on with the rest, which is cheaper to rebuild. */
#ifndef CUBBY_PACK_CLIMB_H
#define CUBBY_PACK_CLIMB_H

#include "mason.h"

/* The pairs of a rule and a sorted order that a climb can start from. */
enum { CLIMB_STARTS = 30 };

typedef struct {
    pack_mason mason;
    pack_wall frozen; /* each build goes on from here; the caller provides its first outline */
    uint64_t loss;    /* with the entries as they stand */
    uint16_t laid;    /* how many pieces that adds to the frozen wall */
    uint32_t random;
} pack_climb;

/* From 0 to limit - 1, where the limit is at most 65536. */
static inline uint16_t climb_random(pack_climb *climb, uint32_t limit)
{
    climb->random = climb->random * UINT32_C(1664525) + UINT32_C(1013904223);
    return (uint16_t)((climb->random >> 16) * limit >> 16);
}

/* Both calls leave their layout in the sheet's places. */

/* One pass from one of the starts. */
void cby__climb_pass(pack_climb *climb, unsigned start);

/* Climbs from the best of a few starts, until all is placed or nothing more is gained. */
void cby__climb(pack_climb *climb);

#endif
