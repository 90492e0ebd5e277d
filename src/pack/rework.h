/* Improving one page's layout, round by round: clear it beyond a line, climb on what that sets
 * loose, and hold the outcome if it covers no less area. The line moves from the page's far end to
 * its near end, and then starts again. */
#ifndef CUBBY_PACK_REWORK_H
#define CUBBY_PACK_REWORK_H

#include "climb.h"

typedef struct {
    pack_sheet *sheet;
    pack_list all; /* the sheet's queue; during a round, that lists only the loose items */
    uint16_t *loose;
    pack_place *held; /* by place in `all` */
    uint32_t held_area;
    uint16_t idle;                   /* rounds since that area grew */
    uint8_t halvings, most_halvings; /* the next round clears about 1 / 2^halvings of the page */
    pack_step *wall_steps;
    void *scratch;
    pack_climb climb;
} pack_rework;

/* Items that come from another packer may add two steps each to an outline. */
enum {
    REWORK_BYTES = sizeof(pack_place) + 4 * sizeof(pack_step) + 2 * sizeof(uint16_t),
    REWORK_FIXED_BYTES = 2 * OUTLINE_SPARE_STEPS * sizeof(pack_step) + MASON_FIXED_BYTES
};

/* Begins on the sheet's queue, which is sorted by height, and holds an empty page. */
void cby__rework_open(pack_rework *rework, pack_sheet *sheet);

/* Holds the sheet's layout, less what lies outside the page as it now is. */
void cby__rework_hold(pack_rework *rework);

/* Holds an empty page. */
void cby__rework_forget(pack_rework *rework);

/* The next two leave their layout in the sheet, and return true if it has the whole queue. */

/* One pass on an empty page. Numbers from CLIMB_STARTS on are the same starts, crosswise. */
bool cby__rework_pass(pack_rework *rework, unsigned number);
bool cby__rework_round(pack_rework *rework);

/* Puts the held layout in the sheet. */
void cby__rework_close(const pack_rework *rework);

#endif
