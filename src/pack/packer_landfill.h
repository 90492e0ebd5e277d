/* One page of a landfill, which may outlast a call. */
#ifndef CUBBY_PACK_PACKER_LANDFILL_H
#define CUBBY_PACK_PACKER_LANDFILL_H

#include "outline.h"

typedef struct {
    uint16_t used;          /* how far the row has come, from the edge where it began */
    uint16_t first, latest; /* the heights reached by the row's first and latest items */
    bool leftward;
} landfill_row;

typedef struct {
    pack_sheet *sheet;
    pack_outline outline;
    landfill_row row;
} landfill_page;

/* Whether the item can go next, in either of its shapes. */
bool cby__landfill_takes(landfill_page *page, uint16_t item);

/* Places each item of the sheet's queue that fits. */
void cby__landfill_fill(landfill_page *page);

#endif
