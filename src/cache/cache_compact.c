/* Compaction that leaves entries in flight where they are. */
#include "../pool/compaction.h"
#include "entries.h"

static bool is_pinned_or_in_flight(const void *owner, unsigned index)
{
    const cby_cache *const cache = owner;
    const unsigned flags = cache->items[index].flags;
    return (flags & ITEM_PINNED) != 0 ||
           ((flags & ITEM_CACHED) != 0 && is_in_flight(cache, entry_of_index(index)));
}

cby_status cby_cache_compact(cby_cache *cache, const cby_compact_config *config, cby_move *out)
{
    const item_guard guard = {is_pinned_or_in_flight, cache};
    return cby__pool_compact(cby_cache_pool(cache), &guard, config, out);
}
