/* Allocating, freeing and looking up. */
#include "place.h"

static cby_status why_refused(const cby_pool *pool, const pool_need *need, bool fits_slot)
{
    /* A tree that holds no items has nothing more to give. */
    if (pool->free_count[IN_TREE] == pool->config.max_items || !fits_a_page(pool, need)) {
        return fits_slot ? CBY_ERR_FULL : CBY_ERR_TOO_LARGE;
    }
    const uint32_t area =
        (cell_side(need->rule, AXIS_X, need->size[AXIS_X]) >> need->rule->narrowing) *
        cell_side(need->rule, AXIS_Y, need->size[AXIS_Y]);
    return read_tree(pool)->free_area < area ? CBY_ERR_FULL : CBY_ERR_FRAGMENTED;
}

static cby_status alloc_by_rule(cby_pool *pool, unsigned w, unsigned h, const place_rule *rule,
                                cby_region *out)
{
    pool_need need;
    make_need(&need, rule, w, h);
    pool_spot spot = search_tree(pool, &need, FULL_SEARCH);
    if (!can_claim(pool, spot)) {
        const bool fits_slot = fit_in_slot(pool, &need) != FITS_NOT;
        if (!fits_slot || pool->free_count[IN_SLOT] == 0) {
            const cby_status status =
                spot != NO_SPOT ? CBY_ERR_RECORDS : why_refused(pool, &need, fits_slot);
            pool->refusals[CBY_ERR_TOO_LARGE - status]++;
            return status;
        }
        spot = SPOT_IN_SLOT;
    }
    claim_spot(pool, &need, spot, 0, out);
    return CBY_OK;
}

cby_status cby_pool_alloc(cby_pool *pool, uint16_t w, uint16_t h, cby_region *out)
{
    if (pool == NULL || out == NULL || pool->rule.traits >= RULE_IS_UNFINISHED) {
        return CBY_ERR_ARGUMENT;
    }
    return alloc_by_rule(pool, w, h, &pool->rule, out);
}

cby_status cby_pool_alloc_with(cby_pool *pool, uint16_t w, uint16_t h, const cby_request *request,
                               cby_region *out)
{
    place_rule rule;
    if (pool == NULL || out == NULL || cby__pool_rule(pool, request, &rule) != CBY_OK) {
        return CBY_ERR_ARGUMENT;
    }
    return alloc_by_rule(pool, w, h, &rule, out);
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
    describe_item(read_item(pool, CBY_INDEX(handle)), CBY_INDEX(handle), out);
    return CBY_OK;
}

cby_status cby_pool_reset(cby_pool *pool)
{
    if (pool == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    /* From the last, so that the first is the next to be given out. */
    for (uint16_t index = pool->item_count; index-- > 0;) {
        (void)cby_pool_free(pool, handle_of(index, read_item(pool, index)->generation));
    }
    cut_tree *const tree = tree_of(pool);
    cby__tree_grow(tree, pool->config.pages, tree_width(tree), tree_height(tree));
    return CBY_OK;
}
