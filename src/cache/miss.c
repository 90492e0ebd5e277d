/* Serving a miss: find room or make it, then add the entry. */
#include "entries.h"

/* Holes looked at in each size class. It keeps a search flat in the number of entries. */
enum { SEARCH_PATIENCE = 8 };

static inline void add_entry(cby_cache *cache, uint32_t key, entry_id id)
{
    cache_entry *const entry = &cache->entries[id];
    uint16_t *const bucket = bucket_of(cache, key);
    entry->key = key;
    entry->frame = cache->frame;
    entry->chain = *bucket;
    *bucket = (uint16_t)id;
    link_as_newest(cache, AGE_RING, id);
    cache->stats.entries++;
}

cby_status cby__cache_add(cby_cache *cache, uint32_t key, uint16_t w, uint16_t h, cby_region *out,
                          const place_rule *rule)
{
    if (rule->traits >= RULE_IS_UNFINISHED) {
        return CBY_ERR_ARGUMENT;
    }
    cby_pool *const pool = cache->pool;
    pool_need need;
    make_need(&need, rule, w, h);
    pool_spot spot = search_tree(pool, &need, SEARCH_PATIENCE);
    cache->stats.misses++;
    const cby_status status =
        can_claim(pool, spot) ? CBY_OK : cby__cache_make_room(cache, &need, &spot);
    if (status != CBY_OK) {
        cache->stats.refusals++;
        return status;
    }
    cache->stats.uploaded_texels += (uint32_t)need.size[AXIS_X] * need.size[AXIS_Y];
    add_entry(cache, key, entry_of_index(claim_spot(pool, &need, spot, ITEM_CACHED, out)));
    return CBY_NEW;
}

cby_status cby__cache_reuse(cby_cache *cache, entry_id id, uint16_t w, uint16_t h, cby_region *out,
                            const place_rule *rule)
{
    const pool_item *const item = item_of_entry(cache, id);
    const uint32_t key = cache->entries[id].key;
    if (item_has_size(item, w, h)) {
        return cby_cache_find(cache, key, out);
    }
    const uint16_t generation = item->generation;
    const cby_status status = cby__cache_add(cache, key, w, h, out, rule);
    if (status == CBY_NEW && item->generation == generation) {
        cby__cache_drop(cache, id);
    }
    return status;
}
