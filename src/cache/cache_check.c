/* A cache's invariants, above those of its pool. */
#include "entries.h"

#define BROKEN_COUNT UINT32_MAX

static unsigned state_of_entry(const cby_cache *cache, uint16_t index)
{
    return cache->pool->items[index].flags & (ITEM_CACHED | ITEM_PINNED | ITEM_DROPPED);
}

static uint32_t count_in_state(const cby_cache *cache, unsigned state)
{
    uint32_t count = 0;
    for (uint16_t index = 0; index < cache->capacity; index++) {
        count += state_of_entry(cache, index) == state;
    }
    return count;
}

/* Each entry must point back at the one before it, so the walk cannot loop. */
static bool ring_holds_all_in_state(const cby_cache *cache, uint16_t ring, unsigned state)
{
    uint32_t count = 0;
    uint16_t older = ring;
    for (uint16_t index = cache->entries[ring].newer; index != ring;
         older = index, index = cache->entries[index].newer, count++) {
        if (index >= cache->capacity || cache->entries[index].older != older ||
            state_of_entry(cache, index) != state) {
            return false;
        }
    }
    return cache->entries[ring].older == older && count == count_in_state(cache, state);
}

static uint32_t count_keys(const cby_cache *cache)
{
    uint32_t count = 0;
    for (uint16_t bucket = 0; bucket < cache->capacity; bucket++) {
        for (uint16_t index = cache->buckets[bucket]; index != NO_ITEM;
             index = cache->entries[index].chain) {
            if (index >= cache->capacity || ++count > cache->capacity ||
                (state_of_entry(cache, index) | ITEM_PINNED) != (ITEM_CACHED | ITEM_PINNED) ||
                bucket_of(cache, cache->entries[index].key) != &cache->buckets[bucket] ||
                index_of_key(cache, cache->entries[index].key) != index) {
                return BROKEN_COUNT;
            }
        }
    }
    return count;
}

cby_status cby_cache_check(const cby_cache *cache)
{
    const cby_status status = cby_pool_check(cache != NULL ? cache->pool : NULL);
    if (status != CBY_OK) {
        return status;
    }
    const bool is_sound =
        cache->capacity == cache->pool->item_count &&
        ring_holds_all_in_state(cache, age_ring(cache), ITEM_CACHED) &&
        ring_holds_all_in_state(cache, dropped_ring(cache), ITEM_CACHED | ITEM_DROPPED) &&
        cache->listed == count_in_state(cache, ITEM_CACHED) &&
        cache->stats.entries == cache->listed + count_in_state(cache, ITEM_CACHED | ITEM_PINNED) &&
        cache->stats.entries == count_keys(cache);
    return is_sound ? CBY_OK : CBY_ERR_CORRUPT;
}
