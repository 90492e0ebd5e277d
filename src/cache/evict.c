/* Making room for a miss. */
#include "entries.h"
#include "window.h"

/* Holes looked at in each size class. It keeps a search flat in the number of entries. */
enum {
    SEARCH_PATIENCE = 8
};

typedef struct {
    cby_cache *cache;
    const pool_need *need;
    pool_spot *spot;
    item_guard guard;
    unsigned evictions_left;
    bool has_hole; /* so what it lacks is an item or a node */
} room_search;

bool cby__cache_holds(const void *owner, uint16_t index)
{
    const cby_cache *const cache = owner;
    return (cache->pool->items[index].flags & (ITEM_CACHED | ITEM_PINNED)) != ITEM_CACHED ||
           is_in_flight(cache, index);
}

/* Returns the hole that the entry leaves, or 0. */
static node_id evict_entry(room_search *room, uint16_t index)
{
    cby_cache *const cache = room->cache;
    if (cache->on_evict != NULL) {
        cby_region region;
        describe_item(&cache->pool->items[index], index, &region);
        cache->on_evict(cache->user, cache->entries[index].key, &region);
    }
    forget_entry(cache, index);
    cache->stats.evictions++;
    room->evictions_left--;
    return cby__pool_release(cache->pool, index);
}

static bool hole_will_do(room_search *room, node_id hole)
{
    const cby_pool *const pool = room->cache->pool;
    if (!hole_may_fit(const_tree_of(pool), hole, room->need)) {
        return false;
    }
    const tree_box space = hole_box(const_tree_of(pool), hole);
    *room->spot = NO_SPOT;
    return cby__pool_fit(pool, room->need, &space, hole, room->spot);
}

/* In a pool that is nearly full, what is lacking is area, and the oldest entries should give it.
 * In an emptier one it is shape, and a few neighbours give that for fewer texels. */
static bool neighbours_may_go(const cby_cache *cache)
{
    const cby_pool_config *const config = &cache->pool->config;
    const uint32_t area = (uint32_t)config->width * config->height * config->pages;
    return cache->strict_lru == 0 && cache->pool->used_area < area - (area >> 2U) + (area >> 4U);
}

/* Returns the hole that is left, enlarged or not. */
static node_id evict_neighbours(room_search *room, node_id hole)
{
    const cby_pool *const pool = room->cache->pool;
    const unsigned limit = (unsigned)min_u32(room->evictions_left, WINDOW_MOST_ITEMS);
    evict_window window = {hole, hole};
    if (cby__window_widen(pool, room->need, &room->guard, limit, &window)) {
        uint16_t items[WINDOW_MOST_ITEMS];
        for (unsigned left = cby__window_items(const_tree_of(pool), window, items); left > 0;) {
            hole = evict_entry(room, items[--left]);
        }
    }
    return hole;
}

/* Returns whether there is a spot that can be claimed now. */
static bool evict_from_tree(room_search *room, uint16_t victim)
{
    const cby_pool *const pool = room->cache->pool;
    const node_id hole = evict_entry(room, victim);
    if (room->has_hole) {
        cby__pool_search(pool, room->need, FULL_SEARCH, room->spot);
    } else if (hole != 0) {
        room->has_hole =
            hole_will_do(room, hole) ||
            (neighbours_may_go(room->cache) && hole_will_do(room, evict_neighbours(room, hole)));
    }
    return room->has_hole && can_claim(pool, room->spot);
}

/* Whether evicting from the tree will make room, learnt before anything is lost. A window at the
 * oldest entry is the cheap proof; a scan is the sure one. */
static bool tree_can_serve(room_search *room)
{
    const cby_cache *const cache = room->cache;
    const cby_pool *const pool = cache->pool;
    const uint16_t oldest = cache->entries[age_ring(cache)].newer;
    if (room->has_hole || (room->guard.holds == NULL && !pool->has_reserved)) {
        return true;
    }
    if (cache->listed != 0 && leaf_of(pool, oldest) != 0 && !is_in_flight(cache, oldest)) {
        const node_id leaf = leaf_of(pool, oldest);
        evict_window window = {const_tree_of(pool)->nodes[leaf].prev, leaf};
        if (cby__window_widen(pool, room->need, &room->guard, WINDOW_MOST_ITEMS, &window)) {
            return true;
        }
    }
    if (!cby__pool_could_fit(pool, room->need, &room->guard)) {
        return false;
    }
    /* The scan may have seen a hole that the short search gave up on. */
    room->has_hole = cby__pool_search(pool, room->need, FULL_SEARCH, room->spot);
    return true;
}

static cby_status why_no_room(const room_search *room, bool slots_serve)
{
    const cby_pool *const pool = room->cache->pool;
    const item_guard nothing_stays = {NULL, NULL};
    if (room->has_hole && pool->free_count[IN_TREE] != 0) {
        return CBY_ERR_RECORDS;
    }
    return slots_serve || cby__pool_could_fit(pool, room->need, &nothing_stays) ? CBY_ERR_BUSY
                                                                                : CBY_ERR_TOO_LARGE;
}

/* Evicts by age, passing over entries from a home that cannot serve the need. `slot` is null if no
 * slot is large enough. */
static cby_status evict_by_age(room_search *room, uint16_t outdated, const pool_spot *slot)
{
    cby_cache *const cache = room->cache;
    const bool serves[2] = {tree_can_serve(room), slot != NULL};
    if (room->has_hole && can_claim(cache->pool, room->spot)) {
        return CBY_OK;
    }
    uint16_t passed = age_ring(cache);
    uint16_t victim = cache->entries[passed].newer;
    if (outdated != NO_ITEM && !cby__cache_holds(cache, outdated) &&
        serves[home_of(cache->pool, outdated)]) {
        victim = outdated;
    }
    for (; (serves[IN_TREE] || serves[IN_SLOT]) && victim != age_ring(cache) &&
           !is_in_flight(cache, victim);
         victim = cache->entries[passed].newer) {
        const unsigned home = home_of(cache->pool, victim);
        if (!serves[home]) {
            passed = victim;
        } else if (room->evictions_left == 0) {
            return CBY_ERR_BUDGET;
        } else if (home == IN_SLOT && slot != NULL) {
            evict_entry(room, victim);
            *room->spot = *slot;
            return CBY_OK;
        } else if (evict_from_tree(room, victim)) {
            return CBY_OK;
        }
    }
    return why_no_room(room, serves[IN_SLOT]);
}

cby_status cby__cache_make_room(cby_cache *cache, const pool_need *need, uint16_t outdated,
                                pool_spot *spot)
{
    const cby_pool *const pool = cache->pool;
    const bool has_hole = cby__pool_search(pool, need, SEARCH_PATIENCE, spot);
    if (has_hole && can_claim(pool, spot)) {
        return CBY_OK;
    }
    pool_spot slot;
    const bool fits_slot = has_slots(pool) && cby__pool_fit_slot(pool, need, &slot);
    if (fits_slot && can_claim(pool, &slot)) {
        *spot = slot;
        return CBY_OK;
    }
    const bool all_may_go = cache->frames_in_flight == 0 && cache->listed == pool->live_count;
    room_search room = {
        cache,    need, spot, {all_may_go ? NULL : cby__cache_holds, cache}, cache->max_evictions,
        has_hole,
    };
    return evict_by_age(&room, outdated, fits_slot ? &slot : NULL);
}
