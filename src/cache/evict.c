/* Making room for a miss. */
#include "window.h"

/* Returns the hole that the entry leaves, or 0. */
static node_id evict_entry(cby_cache *cache, entry_id id)
{
    if (cache->on_evict != NULL) {
        cby_region region;
        describe_entry(cache, id, &region);
        cache->on_evict(cache->user, cache->entries[id].key, &region);
    }
    cache->stats.evictions++;
    return cby__cache_drop(cache, id);
}

/* In a pool that is three quarters full, what is lacking is area, and the oldest entries should
 * give it. In an emptier one it is shape, and a few neighbours give that for fewer texels. */
static inline bool neighbours_may_go(const cby_cache *cache)
{
    const uint32_t free_area = read_tree(cache->pool)->free_area;
    return cache->strict_lru == 0 && cache->pool->used_area / 4 < free_area - free_area / 4;
}

/* Returns a hole that fits, be it this one or what evicting its neighbours makes of it, or 0. */
static inline node_id widen_hole(cby_cache *cache, const pool_need *need, node_id hole,
                                 uint32_t last_eviction, evict_window *window)
{
    const cut_tree *const tree = read_tree(cache->pool);
    const tree_node *const node = read_node(tree, hole);
    if (fits_stretch(cache->pool, tree, need, node, gap_start(node), node->gap)) {
        return hole;
    }
    if (!neighbours_may_go(cache)) {
        return 0;
    }
    window->limit = (unsigned)min_u32(last_eviction - cache->stats.evictions, WINDOW_MOST_ENTRIES);
    if (!cby__cache_window(cache->pool, need, hole, window)) {
        return 0;
    }
    while (window->count > 0) {
        hole = evict_entry(cache, window->entries[--window->count]);
    }
    return hole;
}

/* Whether evicting from the tree will make room, learnt before anything is lost. A window at the
 * oldest entry is the cheap proof, and a scan the sure one. */
static inline bool tree_can_serve(const cby_cache *cache, const pool_need *need, pool_spot *spot,
                                  evict_window *window)
{
    const cby_pool *const pool = cache->pool;
    if (!fits_a_page(pool, need)) {
        return false;
    }
    if (*spot != NO_SPOT || (window->guard == NULL && pool->has_reserved == 0)) {
        return true;
    }
    /* With no oldest entry, the index wraps round to one that has no leaf. */
    const node_id leaf = leaf_of(pool, index_of_entry(cache->entries[AGE_RING].newer));
    window->limit = WINDOW_MOST_ENTRIES;
    if (leaf != 0 && cby__cache_window(pool, need, leaf, window) && window->count != 0) {
        return true;
    }
    /* The short search may have given up on a hole, which no eviction need ever touch. */
    *spot = search_tree(pool, need, FULL_SEARCH);
    return cby__cache_could_fit(pool, need, window->guard);
}

static inline cby_status why_no_room(const cby_pool *pool, const pool_need *need, pool_spot spot,
                                     bool fits_slot)
{
    if (fits_slot) {
        return CBY_ERR_BUSY;
    }
    if (spot != NO_SPOT) {
        /* What lacks is an item or a node. Unless the tree is empty, what must stay holds it. */
        return pool->free_count[IN_TREE] == pool->config.max_items ? CBY_ERR_RECORDS : CBY_ERR_BUSY;
    }
    return cby__cache_could_fit(pool, need, NULL) ? CBY_ERR_BUSY : CBY_ERR_TOO_LARGE;
}

static inline bool all_may_go(const cby_cache *cache)
{
    return (cache->frames_in_flight | cache->pinned_count) == 0 &&
           cache->stats.entries == live_count(cache->pool);
}

/* Evicting the oldest never hits on a loop that is larger than the pool. So once the pool has
 * turned over twice with no hit, the newest go first: until there is a hit or, in case this is no
 * loop, for one more turn. Starting sooner harms streams that scroll. */
static inline bool seems_to_loop(cby_cache *cache)
{
    const uint32_t dry_evictions = cache->stats.evictions - cache->evictions_then;
    if (cache->hits_seen != cache->stats.hits ||
        dry_evictions > (uint32_t)3 * cache->stats.entries) {
        cache->hits_seen = cache->stats.hits;
        cache->evictions_then = cache->stats.evictions;
        return false;
    }
    return dry_evictions > (uint32_t)2 * cache->stats.entries && cache->strict_lru == 0;
}

/* The newest entry in the same home as `oldest` that is not in flight. */
static entry_id newest_like(const cby_cache *cache, entry_id oldest)
{
    const unsigned home = home_of(cache->pool, index_of_entry(oldest));
    entry_id id = cache->entries[AGE_RING].older;
    while (is_in_flight(cache, id) || home_of(cache->pool, index_of_entry(id)) != home) {
        id = cache->entries[id].older;
    }
    return id;
}

/* Evicts by age, passing over entries whose home cannot serve. Once *spot is a hole, what may still
 * lack is an item or a node. */
cby_status cby__cache_make_room(cby_cache *cache, const pool_need *need, pool_spot *spot)
{
    cby_pool *const pool = cache->pool;
    const bool fits_slot = fit_in_slot(pool, need) != FITS_NOT;
    const uint32_t last_eviction = cache->stats.evictions + cache->max_evictions;
    evict_window window;
    window.guard = all_may_go(cache) ? NULL : cache;
    const unsigned homes = (unsigned)tree_can_serve(cache, need, spot, &window) << IN_TREE |
                           (unsigned)fits_slot << IN_SLOT;
    const bool loops = seems_to_loop(cache);
    for (entry_id passed = AGE_RING; !can_claim(pool, *spot);) {
        const entry_id victim = cache->entries[passed].newer;
        if (fits_slot && pool->free_count[IN_SLOT] != 0) {
            *spot = SPOT_IN_SLOT;
            break;
        }
        if (homes == 0 || victim == AGE_RING || is_in_flight(cache, victim)) {
            return why_no_room(pool, need, *spot, fits_slot);
        }
        if ((homes >> home_of(pool, index_of_entry(victim)) & 1U) == 0) {
            passed = victim;
            continue;
        }
        if (cache->stats.evictions == last_eviction) {
            return CBY_ERR_BUDGET;
        }
        const node_id hole = evict_entry(cache, loops ? newest_like(cache, victim) : victim);
        pool->keeps_slivers = true;
        if (*spot != NO_SPOT) {
            *spot = search_tree(pool, need, FULL_SEARCH);
        } else if (hole != 0) {
            *spot = widen_hole(cache, need, hole, last_eviction, &window);
        }
    }
    return CBY_OK;
}
