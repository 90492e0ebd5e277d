/* Looking for the smallest page: which sizes are worth an attempt. */
#ifndef CUBBY_PACK_PAGE_SEARCH_H
#define CUBBY_PACK_PAGE_SEARCH_H

#include "attempt.h"

/* Offers layouts at every size that may turn out the smallest. */
void cby__lay_out(pack_job *job);

/* The widths between which the page of least area is looked for. */
void cby__width_range(const pack_job *job, uint32_t *narrowest, uint32_t *widest);

#endif
