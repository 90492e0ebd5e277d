/* How long entries stay: pins, drops and frames. */
#include "entries.h"

/* Leaves the entry in no ring. */
static inline void end_pin(cby_cache *cache, entry_id id)
{
    item_of_entry(cache, id)->flags ^= ITEM_PINNED;
    cache->pinned_count--;
    /* A pinned entry may have been drawn without being asked for. */
    cache->entries[id].frame = cache->frame;
}

static inline bool entry_is_pinned(const cby_cache *cache, entry_id id)
{
    return (item_of_entry(cache, id)->flags & ITEM_PINNED) != 0;
}

node_id cby__cache_drop(cby_cache *cache, entry_id id)
{
    uint16_t *link = bucket_of(cache, cache->entries[id].key);
    while (*link != id) {
        link = &cache->entries[*link].chain;
    }
    *link = cache->entries[id].chain;
    cache->stats.entries--;
    unlink_entry(cache, id);
    if (entry_is_pinned(cache, id)) {
        end_pin(cache, id);
    }
    if (!is_in_flight(cache, id)) {
        return cby__pool_release(cache->pool, index_of_entry(id));
    }
    item_of_entry(cache, id)->flags |= ITEM_DROPPED;
    link_as_newest(cache, DROPPED_RING, id);
    return 0;
}

cby_status cby_cache_pin(cby_cache *cache, uint32_t key, uint8_t pinned)
{
    if (cache == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const entry_id id = entry_of_key(cache, key);
    if (id == NO_ENTRY) {
        return CBY_ERR_NOT_FOUND;
    }
    if (pinned != 0 && !entry_is_pinned(cache, id)) {
        item_of_entry(cache, id)->flags |= ITEM_PINNED;
        cache->pinned_count++;
        unlink_entry(cache, id);
        make_ring(cache, id);
    } else if (pinned == 0 && entry_is_pinned(cache, id)) {
        end_pin(cache, id);
        link_as_newest(cache, AGE_RING, id);
    }
    return CBY_OK;
}

cby_status cby_cache_drop(cby_cache *cache, uint32_t key)
{
    if (cache == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const entry_id id = entry_of_key(cache, key);
    if (id == NO_ENTRY) {
        return CBY_ERR_NOT_FOUND;
    }
    cby__cache_drop(cache, id);
    return CBY_OK;
}

cby_status cby_cache_clear(cby_cache *cache)
{
    if (cache == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    for (unsigned bucket = 0; bucket < cache->capacity; bucket++) {
        while (cache->buckets[bucket] != NO_ENTRY) {
            cby__cache_drop(cache, cache->buckets[bucket]);
        }
    }
    return CBY_OK;
}

/* Ages have 16 bits, so an entry left for 65,536 frames would seem to be in flight again. Each
 * frame caps the age of one entry; all get their turn within 32,768 frames. */
static void cap_one_age(cby_cache *cache)
{
    const unsigned index = cache->frame % (CBY_MAX_ITEMS + 1);
    if (index < cache->capacity && !is_in_flight(cache, entry_of_index(index))) {
        cache->entries[entry_of_index(index)].frame =
            (uint16_t)(cache->frame - cache->frames_in_flight);
    }
}

void cby_cache_next_frame(cby_cache *cache)
{
    if (cache == NULL) {
        return;
    }
    cache->frame++;
    cap_one_age(cache);
    /* An unlinked entry keeps its own links. */
    for (entry_id id = cache->entries[DROPPED_RING].newer; id != DROPPED_RING;
         id = cache->entries[id].newer) {
        if (!is_in_flight(cache, id)) {
            unlink_entry(cache, id);
            cby__pool_release(cache->pool, index_of_entry(id));
        }
    }
}
