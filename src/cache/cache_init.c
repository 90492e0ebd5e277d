/* Sizing a cache's arena, laying the cache out in it, and reading it. */
#include "../core/arena.h"
#include "entries.h"

#define CACHE_FIXED_SIZE (CBY_CACHE_SIZE(0) - CBY_POOL_SIZE(0))

STATIC_CHECK(cache_fits_its_size, sizeof(cache_entry) == 12 &&
                                      CACHE_FIXED_SIZE >= ARENA_SLACK + sizeof(cby_cache) +
                                                              FIRST_ENTRY * sizeof(cache_entry));

size_t cby_cache_size(const cby_cache_config *config)
{
    const size_t pool_size = config != NULL ? cby_pool_size(&config->pool) : 0;
    if (pool_size == 0 || config->strict_lru > 1) {
        return 0;
    }
    const uint32_t capacity = item_count_for(&config->pool);
    return arena_size((uint32_t)(pool_size + CACHE_FIXED_SIZE +
                                 capacity * (sizeof(cache_entry) + sizeof(uint16_t))));
}

static uint8_t frames_to_protect(uint8_t frames_in_flight)
{
    return frames_in_flight == CBY_EVICT_AT_ONCE ? 0 : (uint8_t)max_u32(frames_in_flight, 1);
}

cby_status cby_cache_init(cby_cache **cache, void *arena, size_t size,
                          const cby_cache_config *config)
{
    const size_t needed = cby_cache_size(config);
    const cby_status status = arena_check(arena, size, cache == NULL ? 0 : needed);
    if (status != CBY_OK) {
        return status;
    }
    cby_cache *const made = arena_clear(arena, needed);
    made->capacity = (uint16_t)item_count_for(&config->pool);
    made->buckets = (uint16_t *)(void *)&made->entries[entry_of_index(made->capacity)];
    made->on_evict = config->on_evict;
    made->user = config->user;
    made->max_evictions = config->max_evictions != 0 ? config->max_evictions : UINT16_MAX;
    made->frames_in_flight = frames_to_protect(config->frames_in_flight);
    made->strict_lru = config->strict_lru;
    make_ring(made, DROPPED_RING);
    (void)cby_pool_init(&made->pool, &made->buckets[made->capacity], SIZE_MAX, &config->pool);
    made->items = item_at(made->pool, 0);
    *cache = made;
    return CBY_OK;
}

cby_pool *cby_cache_pool(cby_cache *cache)
{
    return cache != NULL ? cache->pool : NULL;
}

cby_status cby_cache_get_stats(const cby_cache *cache, cby_cache_stats *out)
{
    if (cache == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    *out = cache->stats;
    return CBY_OK;
}
