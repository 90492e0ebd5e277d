/* Which page sizes a config allows. All lengths are in texels. */
#ifndef CUBBY_PACK_PAGE_SIZE_H
#define CUBBY_PACK_PAGE_SIZE_H

#include "sheet.h"

/* The rules for the width or for the height. */
typedef struct {
    uint16_t limit; /* the longest allowed; the only one, if `given` */
    uint16_t multiple;
    uint8_t align_bits;
    bool given, power_of_two;
} pack_side;

/* Fills in the width's and the height's rules. False if they cannot be kept. */
bool cby__read_sides(const cby_pack_config *config, pack_side *width, pack_side *height);

/* The shortest allowed side of at least `length`, which may be past the limit. */
uint32_t cby__side_above(const pack_side *side, uint32_t length);

/* The longest allowed side of at most `length`, or 0 if there is none. */
uint16_t cby__side_below(const pack_side *side, uint32_t length);

#endif
