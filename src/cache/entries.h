/* What a cache is made of. In the arena: struct cby_cache, its entries, its buckets, then its pool.
 *
 * Entry i goes with the pool's item i. An entry with a key is in a bucket's chain and, unless it is
 * pinned, in the age list. One that was dropped in flight waits in the dropped list. Both lists are
 * rings through a spare entry. */
#ifndef CUBBY_CACHE_ENTRIES_H
#define CUBBY_CACHE_ENTRIES_H

#include "cubby/cache.h"

#include "../pool/place.h"

typedef struct {
    uint32_t key;
    uint16_t older, newer;
    uint16_t chain; /* the next in its bucket, or NO_ITEM */
    uint16_t frame; /* of its last use */
} cache_entry;

struct cby_cache {
    cby_pool *pool;
    uint16_t *buckets;
    cby_evict_fn *on_evict;
    void *user;
    cby_cache_stats stats;
    uint16_t capacity; /* entries, and buckets */
    uint16_t listed;   /* entries in the age list */
    uint16_t frame;
    uint16_t max_evictions;
    uint8_t frames_in_flight; /* 0 protects nothing */
    uint8_t strict_lru;
    cache_entry entries[];
};

/* A ring's `newer` is its oldest entry, and its `older` its newest. */
static inline uint16_t age_ring(const cby_cache *cache)
{
    return cache->capacity;
}

static inline uint16_t dropped_ring(const cby_cache *cache)
{
    return (uint16_t)(cache->capacity + 1);
}

static inline void unlink_entry(cby_cache *cache, uint16_t index)
{
    const uint16_t older = cache->entries[index].older;
    const uint16_t newer = cache->entries[index].newer;
    cache->entries[older].newer = newer;
    cache->entries[newer].older = older;
}

static inline void link_as_newest(cby_cache *cache, uint16_t ring, uint16_t index)
{
    const uint16_t newest = cache->entries[ring].older;
    cache->entries[index].older = newest;
    cache->entries[index].newer = ring;
    cache->entries[newest].newer = index;
    cache->entries[ring].older = index;
}

/* Fibonacci hashing, scaled to any number of buckets by a multiplication. */
static inline uint16_t *bucket_of(const cby_cache *cache, uint32_t key)
{
    const uint32_t hash = (uint32_t)(key * UINT32_C(0x9E3779B1)) >> 16;
    return &cache->buckets[(hash * cache->capacity) >> 16];
}

/* NO_ITEM if there is none. */
static inline uint16_t index_of_key(const cby_cache *cache, uint32_t key)
{
    uint16_t index = *bucket_of(cache, key);
    while (index != NO_ITEM && cache->entries[index].key != key) {
        index = cache->entries[index].chain;
    }
    return index;
}

/* Takes an entry that is not pinned out of its bucket and the age list. */
static inline void forget_entry(cby_cache *cache, uint16_t index)
{
    uint16_t *link = bucket_of(cache, cache->entries[index].key);
    while (*link != index) {
        link = &cache->entries[*link].chain;
    }
    *link = cache->entries[index].chain;
    unlink_entry(cache, index);
    cache->listed--;
    cache->stats.entries--;
}

static inline bool is_in_flight(const cby_cache *cache, uint16_t index)
{
    return (uint16_t)(cache->frame - cache->entries[index].frame) < cache->frames_in_flight;
}

/* A guard for eviction: an item must stay if it is pinned, in flight, or not the cache's. */
bool cby__cache_holds(const void *owner, uint16_t index);

/* Finds or makes a spot that can be claimed. `outdated` is the entry to evict first, or NO_ITEM. */
cby_status cby__cache_make_room(cby_cache *cache, const pool_need *need, uint16_t outdated,
                                pool_spot *spot);

void cby__cache_drop(cby_cache *cache, uint16_t index);

#endif
