#ifndef CUBBY_POOL_COMPACTION_H
#define CUBBY_POOL_COMPACTION_H

#include "cubby/compact.h"

#include "place.h"

/* cby_pool_compact, leaving the items that `guard` holds where they are. */
cby_status cby__pool_compact(cby_pool *pool, const item_guard *guard,
                             const cby_compact_config *config, cby_move *out);

#endif
