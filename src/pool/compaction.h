#ifndef CUBBY_POOL_COMPACTION_H
#define CUBBY_POOL_COMPACTION_H

#include "cubby/compact.h"

#include "place.h"

/* Says which items must stay where they are. */
typedef struct {
    bool (*holds)(const void *owner, unsigned index);
    const void *owner;
} item_guard;

/* cby_pool_compact, leaving the items that `guard` holds where they are. */
cby_status cby__pool_compact(cby_pool *pool, const item_guard *guard,
                             const cby_compact_config *config, cby_move *out);

#endif
