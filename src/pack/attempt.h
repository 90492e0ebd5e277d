/* Running a prepared job's packer, at the page sizes that are worth a try. */
#ifndef CUBBY_PACK_ATTEMPT_H
#define CUBBY_PACK_ATTEMPT_H

#include "job.h"

/* Empties the layout, and points the sheet at page 0 of a size in texels. */
void cby__begin_layout(pack_job *job, uint16_t width, uint16_t height);

/* Measures the sheet's layout, and keeps it if it is the best so far. */
pack_outcome cby__offer_layout(pack_job *job);

/* Offers one layout on as many of the largest pages as it needs and may have. */
void cby__fill_largest_pages(pack_job *job);

/* Offers layouts at every size that may turn out the smallest. */
void cby__lay_out(pack_job *job);

/* The widths between which the page of least area is looked for. */
void cby__width_range(const pack_job *job, uint32_t *narrowest, uint32_t *widest);

#endif
