/* Asking by key. */
#include "entries.h"

static inline void record_hit(cby_cache *cache, uint16_t index, cby_region *out)
{
    const pool_item *const item = &cache->pool->items[index];
    if ((item->flags & ITEM_PINNED) == 0) {
        unlink_entry(cache, index);
        link_as_newest(cache, age_ring(cache), index);
    }
    cache->entries[index].frame = cache->frame;
    cache->stats.hits++;
    describe_item(item, index, out);
}

static void add_entry(cby_cache *cache, uint32_t key, uint16_t index)
{
    cache_entry *const entry = &cache->entries[index];
    uint16_t *const bucket = bucket_of(cache, key);
    entry->key = key;
    entry->frame = cache->frame;
    entry->chain = *bucket;
    *bucket = index;
    link_as_newest(cache, age_ring(cache), index);
    cache->listed++;
    cache->stats.entries++;
    cache->pool->items[index].flags |= ITEM_CACHED;
}

static cby_status serve_miss(cby_cache *cache, uint32_t key, uint16_t w, uint16_t h,
                             const cby_request *request, cby_region *out)
{
    pool_need need;
    pool_spot spot;
    const uint16_t outdated = index_of_key(cache, key);
    cby_status status = cby__pool_need(cache->pool, w, h, request, &need);
    if (status == CBY_ERR_ARGUMENT) {
        return status;
    }
    cache->stats.misses++;
    if (status == CBY_OK) {
        status = cby__cache_make_room(cache, &need, outdated, &spot);
    }
    if (status != CBY_OK) {
        cache->stats.refusals++;
        return status;
    }
    const bool outdated_remains =
        outdated != NO_ITEM && generation_is_live(cache->pool->items[outdated].generation);
    const uint16_t index = cby__pool_claim(cache->pool, &need, &spot);
    if (outdated_remains) {
        cby__cache_drop(cache, outdated);
    }
    add_entry(cache, key, index);
    cache->stats.uploaded_texels += (uint32_t)w * h;
    describe_item(&cache->pool->items[index], index, out);
    return CBY_NEW;
}

cby_status cby_cache_get_with(cby_cache *cache, uint32_t key, uint16_t w, uint16_t h,
                              const cby_request *request, cby_region *out)
{
    if (cache == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const uint16_t index = index_of_key(cache, key);
    if (index == NO_ITEM || !item_has_size(&cache->pool->items[index], w, h)) {
        return serve_miss(cache, key, w, h, request, out);
    }
    record_hit(cache, index, out);
    return CBY_OK;
}

cby_status cby_cache_get(cby_cache *cache, uint32_t key, uint16_t w, uint16_t h, cby_region *out)
{
    return cby_cache_get_with(cache, key, w, h, NULL, out);
}

cby_status cby_cache_find(cby_cache *cache, uint32_t key, cby_region *out)
{
    if (cache == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const uint16_t index = index_of_key(cache, key);
    if (index == NO_ITEM) {
        return CBY_ERR_NOT_FOUND;
    }
    record_hit(cache, index, out);
    return CBY_OK;
}

cby_status cby_cache_peek(const cby_cache *cache, uint32_t key, cby_region *out)
{
    if (cache == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const uint16_t index = index_of_key(cache, key);
    if (index == NO_ITEM) {
        return CBY_ERR_NOT_FOUND;
    }
    describe_item(&cache->pool->items[index], index, out);
    return CBY_OK;
}
