/* Reading a pool: walks and statistics. */
#include "place.h"

cby_status cby_pool_walk(const cby_pool *pool, uint32_t *cursor, cby_region *out)
{
    if (pool == NULL || cursor == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    while (*cursor < pool->item_count) {
        const uint16_t index = (uint16_t)(*cursor)++;
        if (generation_is_live(pool->items[index].generation)) {
            describe_item(&pool->items[index], index, out);
            return CBY_NEW;
        }
    }
    return CBY_OK;
}

cby_status cby_pool_walk_holes(const cby_pool *pool, uint32_t *cursor, cby_region *out)
{
    if (pool == NULL || cursor == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cut_tree *const tree = const_tree_of(pool);
    while (*cursor < tree->node_count) {
        const node_id id = (node_id)(*cursor)++;
        if (tree->nodes[id].gap != 0) {
            const tree_box hole = hole_box(tree, id);
            *out = (cby_region){
                .rect = {hole.at[AXIS_X], hole.at[AXIS_Y], hole.size[AXIS_X], hole.size[AXIS_Y]},
                .page = page_of_node(tree, id),
            };
            return CBY_NEW;
        }
    }
    return CBY_OK;
}

static bool has_place_for_square(const cby_pool *pool, uint16_t side)
{
    pool_need need;
    pool_spot spot;
    return cby__pool_need(pool, side, side, NULL, &need) == CBY_OK &&
           (cby__pool_search(pool, &need, FULL_SEARCH, &spot) ||
            (pool->free_count[IN_SLOT] != 0 && cby__pool_fit_slot(pool, &need, &spot)));
}

/* Asks the search itself, a bit at a time, so that every rule of placement counts. */
static uint16_t largest_square(const cby_pool *pool)
{
    uint16_t side = 0;
    for (uint16_t bit = 0x8000U; bit != 0; bit >>= 1U) {
        if (has_place_for_square(pool, side | bit)) {
            side |= bit;
        }
    }
    return side;
}

cby_status cby_pool_get_stats(const cby_pool *pool, cby_pool_stats *out)
{
    if (pool == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cut_tree *const tree = const_tree_of(pool);
    const uint32_t slot_area = (uint32_t)pool->slot_size[AXIS_X] * pool->slot_size[AXIS_Y];
    *out = (cby_pool_stats){
        .used_area = pool->used_area,
        .peak_used_area = pool->peak_used_area,
        .free_area = tree->free_area + slot_area * pool->free_count[IN_SLOT],
        .refused_too_large = pool->refusals[0],
        .refused_full = pool->refusals[CBY_ERR_TOO_LARGE - CBY_ERR_FULL],
        .refused_fragmented = pool->refusals[CBY_ERR_TOO_LARGE - CBY_ERR_FRAGMENTED],
        .refused_records = pool->refusals[CBY_ERR_TOO_LARGE - CBY_ERR_RECORDS],
        .items = pool->live_count,
        .peak_items = pool->peak_live_count,
        .nodes = (uint16_t)(tree->node_count - 1 - tree->spare_count),
        .peak_nodes = (uint16_t)(tree->node_count - 1 - tree->least_spare),
        .free_slots = pool->free_count[IN_SLOT],
        .largest_square = largest_square(pool),
    };
    return CBY_OK;
}
