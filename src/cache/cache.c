/* Asking by key. */
#include "entries.h"

cby_status cby_cache_get(cby_cache *cache, uint32_t key, uint16_t w, uint16_t h, cby_region *out)
{
    if (cache == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const entry_id id = entry_of_key(cache, key);
    if (id == NO_ENTRY) {
        return cby__cache_add(cache, key, w, h, out, &cache->pool->rule);
    }
    /* Only the common hit is served here, which keeps it within the registers. */
    const pool_item *const item = item_of_entry(cache, id);
    if (item->flags != ITEM_CACHED || item->rect.w != w || item->rect.h != h) {
        return cby__cache_reuse(cache, id, w, h, out, &cache->pool->rule);
    }
    record_hit(cache, id, out);
    return CBY_OK;
}

cby_status cby_cache_get_with(cby_cache *cache, uint32_t key, uint16_t w, uint16_t h,
                              const cby_request *request, cby_region *out)
{
    if (cache == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const entry_id id = entry_of_key(cache, key);
    if (id != NO_ENTRY && item_has_size(item_of_entry(cache, id), w, h)) {
        record_hit(cache, id, out);
        return CBY_OK;
    }
    place_rule rule;
    if (cby__pool_rule(cache->pool, request, &rule) != CBY_OK) {
        return CBY_ERR_ARGUMENT;
    }
    return id == NO_ENTRY ? cby__cache_add(cache, key, w, h, out, &rule)
                          : cby__cache_reuse(cache, id, w, h, out, &rule);
}

cby_status cby_cache_find(cby_cache *cache, uint32_t key, cby_region *out)
{
    if (cache == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const entry_id id = entry_of_key(cache, key);
    if (id == NO_ENTRY) {
        return CBY_ERR_NOT_FOUND;
    }
    record_hit(cache, id, out);
    return CBY_OK;
}

cby_status cby_cache_peek(const cby_cache *cache, uint32_t key, cby_region *out)
{
    if (cache == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const entry_id id = entry_of_key(cache, key);
    if (id == NO_ENTRY) {
        return CBY_ERR_NOT_FOUND;
    }
    describe_entry(cache, id, out);
    return CBY_OK;
}
