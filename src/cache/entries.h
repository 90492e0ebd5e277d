/* What a cache is made of. In the arena: struct cby_cache, its entries, its buckets, then its pool.
 *
 * An entry with a key is in a bucket's chain and, unless it is pinned, in the age ring. One that
 * was dropped in flight waits in the dropped ring. The first two entries are the heads of those
 * rings; each of the rest goes with one of the pool's items. */
#ifndef CUBBY_CACHE_ENTRIES_H
#define CUBBY_CACHE_ENTRIES_H

#include "cubby/cache.h"

#include "../pool/place.h"

typedef unsigned entry_id;

/* A head's `newer` is its ring's oldest entry, and its `older` the newest. */
enum { AGE_RING, DROPPED_RING, FIRST_ENTRY };
enum { NO_ENTRY = 0 };

typedef struct {
    uint32_t key;
    uint16_t older, newer;
    uint16_t chain; /* the next in its bucket */
    uint16_t frame; /* of its last use */
} cache_entry;

struct cby_cache {
    uint8_t frames_in_flight; /* 0 protects nothing */
    uint8_t strict_lru;
    uint16_t capacity; /* items, and buckets */
    uint16_t pinned_count;
    uint16_t frame;
    uint16_t max_evictions;
    cby_cache_stats stats;
    uint32_t hits_seen, evictions_then; /* when eviction last found that there had been a hit */
    cby_pool *pool;
    pool_item *items; /* the pool's */
    uint16_t *buckets;
    cby_evict_fn *on_evict;
    void *user;
    cache_entry entries[];
};

static inline unsigned index_of_entry(entry_id id)
{
    return id - FIRST_ENTRY;
}

static inline entry_id entry_of_index(unsigned index)
{
    return index + FIRST_ENTRY;
}

static inline pool_item *item_of_entry(const cby_cache *cache, entry_id id)
{
    return cache->items + id - FIRST_ENTRY;
}

static inline void describe_entry(const cby_cache *cache, entry_id id, cby_region *out)
{
    describe_item(item_of_entry(cache, id), index_of_entry(id), out);
}

/* A ring of one, from which unlinking does no harm. */
static inline void make_ring(cby_cache *cache, entry_id id)
{
    cache->entries[id].older = (uint16_t)id;
    cache->entries[id].newer = (uint16_t)id;
}

static inline void unlink_entry(cby_cache *cache, entry_id id)
{
    const entry_id older = cache->entries[id].older;
    const entry_id newer = cache->entries[id].newer;
    cache->entries[older].newer = (uint16_t)newer;
    cache->entries[newer].older = (uint16_t)older;
}

static inline void link_as_newest(cby_cache *cache, entry_id ring, entry_id id)
{
    const entry_id newest = cache->entries[ring].older;
    cache->entries[id].older = (uint16_t)newest;
    cache->entries[id].newer = (uint16_t)ring;
    cache->entries[newest].newer = (uint16_t)id;
    cache->entries[ring].older = (uint16_t)id;
}

/* Fibonacci hashing, scaled to any number of buckets by a multiplication. */
static inline uint16_t *bucket_of(const cby_cache *cache, uint32_t key)
{
    const uint32_t hash = (uint32_t)(key * UINT32_C(0x9E3779B1)) >> 16;
    return &cache->buckets[(hash * cache->capacity) >> 16];
}

static inline entry_id entry_of_key(const cby_cache *cache, uint32_t key)
{
    entry_id id = *bucket_of(cache, key);
    while (id != NO_ENTRY && cache->entries[id].key != key) {
        id = cache->entries[id].chain;
    }
    return id;
}

/* NO_ENTRY also if the key's entry has another size. */
static inline entry_id entry_of_image(const cby_cache *cache, uint32_t key, uint16_t w, uint16_t h)
{
    const entry_id id = entry_of_key(cache, key);
    return id != NO_ENTRY && item_has_size(item_of_entry(cache, id), w, h) ? id : NO_ENTRY;
}

static inline bool is_in_flight(const cby_cache *cache, entry_id id)
{
    return (uint16_t)(cache->frame - cache->entries[id].frame) < cache->frames_in_flight;
}

/* Whether an item is pinned, in flight, or not the cache's. */
static inline bool must_stay(const cby_cache *cache, entry_id id)
{
    return (item_of_entry(cache, id)->flags & (ITEM_CACHED | ITEM_PINNED)) != ITEM_CACHED ||
           is_in_flight(cache, id);
}

static inline void record_hit(cby_cache *cache, entry_id id, cby_region *out)
{
    const bool is_pinned = (item_of_entry(cache, id)->flags & ITEM_PINNED) != 0;
    describe_entry(cache, id, out);
    cache->stats.hits++;
    cache->entries[id].frame = cache->frame;
    if (!is_pinned) {
        unlink_entry(cache, id);
        link_as_newest(cache, AGE_RING, id);
    }
}

/* Serves a miss: makes an entry, which hides any other that has its key. */
cby_status cby__cache_add(cby_cache *cache, uint32_t key, uint16_t w, uint16_t h, cby_region *out,
                          const place_rule *rule);

/* A hit if the entry has this size. If not, replaces it; it stays if the new one is refused. */
cby_status cby__cache_reuse(cby_cache *cache, entry_id id, uint16_t w, uint16_t h, cby_region *out,
                            const place_rule *rule);

/* Evicts until there is a spot to claim, and returns CBY_OK then. *spot is what a search gave. */
cby_status cby__cache_make_room(cby_cache *cache, const pool_need *need, pool_spot *spot);

/* Takes an entry's key away, and frees its place unless that is in flight. Returns the hole that
 * it leaves, or 0. */
node_id cby__cache_drop(cby_cache *cache, entry_id id);

#endif
