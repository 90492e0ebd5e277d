/* Running a prepared job's packer at one page size, and keeping the best layout. */
#ifndef CUBBY_PACK_ATTEMPT_H
#define CUBBY_PACK_ATTEMPT_H

#include "job.h"

/* Empties the layout, and points the sheet at page 0 of a size in texels. */
void cby__begin_layout(pack_job *job, uint16_t width, uint16_t height);

/* Measures the sheet's layout, and keeps it if it is the best so far. */
pack_outcome cby__offer_layout(pack_job *job);

/* Offers one layout on as many of the largest pages as it needs and may have. */
void cby__fill_largest_pages(pack_job *job);

/* Offers one page of this size. Gives pages = 0 unless it held the whole queue. */
pack_outcome cby__try_page(pack_job *job, uint16_t width, uint16_t height);

#endif
