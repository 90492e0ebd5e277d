/* How long entries stay: pins, drops and frames. */
#include "entries.h"

static void set_pin(cby_cache *cache, uint16_t index, bool pinned)
{
    uint8_t *const flags = &cache->pool->items[index].flags;
    if (pinned == ((*flags & ITEM_PINNED) != 0)) {
        return;
    }
    *flags ^= ITEM_PINNED;
    if (pinned) {
        unlink_entry(cache, index);
        cache->listed--;
    } else {
        /* A pinned entry may have been drawn without being asked for. */
        cache->entries[index].frame = cache->frame;
        link_as_newest(cache, age_ring(cache), index);
        cache->listed++;
    }
}

void cby__cache_drop(cby_cache *cache, uint16_t index)
{
    set_pin(cache, index, false);
    forget_entry(cache, index);
    if (is_in_flight(cache, index)) {
        cache->pool->items[index].flags |= ITEM_DROPPED;
        link_as_newest(cache, dropped_ring(cache), index);
    } else {
        cby__pool_release(cache->pool, index);
    }
}

cby_status cby_cache_pin(cby_cache *cache, uint32_t key, uint8_t pinned)
{
    if (cache == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const uint16_t index = index_of_key(cache, key);
    if (index == NO_ITEM) {
        return CBY_ERR_NOT_FOUND;
    }
    set_pin(cache, index, pinned != 0);
    return CBY_OK;
}

cby_status cby_cache_drop(cby_cache *cache, uint32_t key)
{
    if (cache == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const uint16_t index = index_of_key(cache, key);
    if (index == NO_ITEM) {
        return CBY_ERR_NOT_FOUND;
    }
    cby__cache_drop(cache, index);
    return CBY_OK;
}

cby_status cby_cache_clear(cby_cache *cache)
{
    if (cache == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    for (uint16_t bucket = 0; bucket < cache->capacity; bucket++) {
        while (cache->buckets[bucket] != NO_ITEM) {
            cby__cache_drop(cache, cache->buckets[bucket]);
        }
    }
    return CBY_OK;
}

/* Ages have 16 bits, so an entry left for 65,536 frames would seem to be in flight again. Each
 * frame caps the age of one entry; all get their turn within 32,768 frames. */
static void cap_one_age(cby_cache *cache)
{
    const uint16_t index = cache->frame & CBY_MAX_ITEMS;
    if (index < cache->capacity && !is_in_flight(cache, index)) {
        cache->entries[index].frame = (uint16_t)(cache->frame - cache->frames_in_flight);
    }
}

void cby_cache_next_frame(cby_cache *cache)
{
    if (cache == NULL) {
        return;
    }
    cache->frame++;
    cap_one_age(cache);
    const uint16_t ring = dropped_ring(cache);
    /* An unlinked entry keeps its own links. */
    for (uint16_t index = cache->entries[ring].newer; index != ring;
         index = cache->entries[index].newer) {
        if (!is_in_flight(cache, index)) {
            unlink_entry(cache, index);
            cby__pool_release(cache->pool, index);
        }
    }
}
