/* A cache's invariants, above those of its pool. */
#include "../core/arena.h"
#include "entries.h"

#define BROKEN_COUNT UINT32_MAX

static bool is_entry(const cby_cache *cache, entry_id id)
{
    return index_of_entry(id) < cache->capacity;
}

static unsigned state_of_entry(const cby_cache *cache, entry_id id)
{
    return item_of_entry(cache, id)->flags & (ITEM_CACHED | ITEM_PINNED | ITEM_DROPPED);
}

static uint32_t count_in_state(const cby_cache *cache, unsigned state)
{
    uint32_t count = 0;
    for (entry_id id = FIRST_ENTRY; is_entry(cache, id); id++) {
        count += state_of_entry(cache, id) == state;
    }
    return count;
}

/* Each entry must point back at the one before it, so the walk cannot loop. */
static bool ring_holds_all_in_state(const cby_cache *cache, entry_id ring, unsigned state)
{
    uint32_t count = 0;
    entry_id older = ring;
    for (entry_id id = cache->entries[ring].newer; id != ring;
         older = id, id = cache->entries[id].newer, count++) {
        if (!is_entry(cache, id) || cache->entries[id].older != older ||
            state_of_entry(cache, id) != state) {
            return false;
        }
    }
    return cache->entries[ring].older == older && count == count_in_state(cache, state);
}

static bool is_keyed_in(const cby_cache *cache, entry_id id, const uint16_t *bucket)
{
    const cache_entry *const entry = &cache->entries[id];
    const unsigned state = state_of_entry(cache, id);
    const bool is_soundly_pinned =
        state == (ITEM_CACHED | ITEM_PINNED) && entry->older == id && entry->newer == id;
    return (state == ITEM_CACHED || is_soundly_pinned) && bucket_of(cache, entry->key) == bucket &&
           entry_of_key(cache, entry->key) == id;
}

static uint32_t count_keys(const cby_cache *cache)
{
    uint32_t count = 0;
    for (unsigned bucket = 0; bucket < cache->capacity; bucket++) {
        for (entry_id id = cache->buckets[bucket]; id != NO_ENTRY; id = cache->entries[id].chain) {
            if (!is_entry(cache, id) || ++count > cache->capacity ||
                !is_keyed_in(cache, id, &cache->buckets[bucket])) {
                return BROKEN_COUNT;
            }
        }
    }
    return count;
}

/* The pointers that init worked out; nothing else can be read until they are right. */
static bool parts_are_in_place(const cby_cache *cache)
{
    if (cache->capacity > CBY_MAX_ITEMS ||
        (const void *)cache->buckets != &cache->entries[entry_of_index(cache->capacity)]) {
        return false;
    }
    return cache->pool == arena_start(&cache->buckets[cache->capacity]) &&
           cache->items == read_item(cache->pool, 0);
}

cby_status cby_cache_check(const cby_cache *cache)
{
    if (cache == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const bool is_sound =
        parts_are_in_place(cache) && cby_pool_check(cache->pool) == CBY_OK &&
        cache->capacity == cache->pool->item_count &&
        ring_holds_all_in_state(cache, AGE_RING, ITEM_CACHED) &&
        ring_holds_all_in_state(cache, DROPPED_RING, ITEM_CACHED | ITEM_DROPPED) &&
        cache->pinned_count == count_in_state(cache, ITEM_CACHED | ITEM_PINNED) &&
        cache->stats.entries == cache->pinned_count + count_in_state(cache, ITEM_CACHED) &&
        cache->stats.entries == count_keys(cache);
    return is_sound ? CBY_OK : CBY_ERR_CORRUPT;
}
