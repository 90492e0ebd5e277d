/* What the local search aims at: first fuller pages and, once one has it all, a smaller one. */
#ifndef CUBBY_PACK_SEARCH_H
#define CUBBY_PACK_SEARCH_H

#include "job.h"
#include "rework.h"

/* False if no layout of the prepared job's pieces can be better than its best, or be of any use. */
bool cby__may_improve(const pack_job *job);

/* Improves on the job's best layout until the work limit, or until that is so. */
void cby__search(pack_job *job, bool rotate);

#endif
