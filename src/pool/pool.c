/* Allocating, freeing and looking up. */
#include "place.h"

static cby_status why_refused(const cby_pool *pool, const pool_need *need, bool fits_slot,
                              bool found_hole)
{
    const item_guard nothing_stays = {NULL, NULL};
    if (!found_hole && !cby__pool_could_fit(pool, need, &nothing_stays)) {
        return fits_slot ? CBY_ERR_FULL : CBY_ERR_TOO_LARGE;
    }
    if (found_hole) {
        return CBY_ERR_RECORDS;
    }
    const uint16_t *const cell = need->cell[need->first_turn];
    return const_tree_of(pool)->free_area < (uint32_t)cell[AXIS_X] * cell[AXIS_Y]
               ? CBY_ERR_FULL
               : CBY_ERR_FRAGMENTED;
}

static cby_status choose_spot(const cby_pool *pool, const pool_need *need, pool_spot *spot)
{
    const bool found_hole = cby__pool_search(pool, need, FULL_SEARCH, spot);
    if (found_hole && can_claim(pool, spot)) {
        return CBY_OK;
    }
    const bool fits_slot = cby__pool_fit_slot(pool, need, spot);
    if (fits_slot && can_claim(pool, spot)) {
        return CBY_OK;
    }
    return why_refused(pool, need, fits_slot, found_hole);
}

cby_status cby_pool_alloc_with(cby_pool *pool, uint16_t w, uint16_t h, const cby_request *request,
                               cby_region *out)
{
    if (pool == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    pool_need need;
    pool_spot spot;
    cby_status status = cby__pool_need(pool, w, h, request, &need);
    if (status == CBY_OK) {
        status = choose_spot(pool, &need, &spot);
    }
    if (status == CBY_OK) {
        const uint16_t index = cby__pool_claim(pool, &need, &spot);
        describe_item(&pool->items[index], index, out);
    } else if (status != CBY_ERR_ARGUMENT) {
        pool->refusals[CBY_ERR_TOO_LARGE - status]++;
    }
    return status;
}

cby_status cby_pool_alloc(cby_pool *pool, uint16_t w, uint16_t h, cby_region *out)
{
    return cby_pool_alloc_with(pool, w, h, NULL, out);
}

cby_status cby_pool_free(cby_pool *pool, cby_handle handle)
{
    const cby_status status = check_own_handle(pool, handle);
    if (status == CBY_OK) {
        cby__pool_release(pool, CBY_INDEX(handle));
    }
    return status;
}

cby_status cby_pool_lookup(const cby_pool *pool, cby_handle handle, cby_region *out)
{
    if (pool == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    if (!is_live_handle(pool, handle)) {
        return CBY_ERR_STALE;
    }
    describe_item(&pool->items[CBY_INDEX(handle)], CBY_INDEX(handle), out);
    return CBY_OK;
}

cby_status cby_pool_reset(cby_pool *pool)
{
    if (pool == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    /* From the last, so that the first is the next to be given out. */
    for (uint16_t index = pool->item_count; index-- > 0;) {
        (void)cby_pool_free(pool, handle_of(index, pool->items[index].generation));
    }
    cut_tree *const tree = tree_of(pool);
    cby__tree_grow(tree, pool->config.pages, tree_width(tree), tree_height(tree));
    return CBY_OK;
}
