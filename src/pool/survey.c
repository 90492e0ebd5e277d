/* Reading a pool: walks and statistics. */
#include "place.h"

cby_status cby_pool_walk(const cby_pool *pool, uint32_t *cursor, cby_region *out)
{
    if (pool == NULL || cursor == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    while (*cursor < pool->item_count) {
        const uint16_t index = (uint16_t)(*cursor)++;
        if (generation_is_live(read_item(pool, index)->generation)) {
            describe_item(read_item(pool, index), index, out);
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
    const cut_tree *const tree = read_tree(pool);
    while (*cursor < tree->node_end) {
        const node_id id = (node_id)(*cursor)++;
        if (id >= FIRST_ROOT && read_node(tree, id)->gap != 0) {
            tree_box hole;
            hole_box(tree, read_node(tree, id), &hole);
            *out = (cby_region){
                .rect = rect_of_box(&hole),
                .page = page_of_node(tree, id),
            };
            return CBY_NEW;
        }
    }
    return CBY_OK;
}

static bool has_place_for_square(const cby_pool *pool, uint16_t side)
{
    place_rule rule;
    pool_need need;
    (void)cby__pool_rule(pool, NULL, &rule);
    make_need(&need, &rule, side, side);
    return search_tree(pool, &need, FULL_SEARCH) != NO_SPOT ||
           (pool->free_count[IN_SLOT] != 0 && fit_in_slot(pool, &need) != FITS_NOT);
}

/* Freed nodes are reused before fresh ones are, so as many have ever been used as were in use at
 * the peak. Counting them here spares every cut the work. */
static uint16_t nodes_ever_used(const cby_pool *pool)
{
    const cut_tree *const tree = read_tree(pool);
    uint16_t count = pool->config.pages;
    for (node_id id = FIRST_ROOT; id < tree->node_end; id++) {
        count = (uint16_t)(count + (read_node(tree, id)->parent != 0));
    }
    return count;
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
    const cut_tree *const tree = read_tree(pool);
    const uint32_t slot_area = (uint32_t)pool->slot_size[AXIS_X] * pool->slot_size[AXIS_Y];
    *out = (cby_pool_stats){
        .used_area = pool->used_area,
        .peak_used_area = pool->peak_used_area,
        .free_area = tree->free_area + slot_area * pool->free_count[IN_SLOT],
        .refused_too_large = pool->refusals[0],
        .refused_full = pool->refusals[CBY_ERR_TOO_LARGE - CBY_ERR_FULL],
        .refused_fragmented = pool->refusals[CBY_ERR_TOO_LARGE - CBY_ERR_FRAGMENTED],
        .refused_records = pool->refusals[CBY_ERR_TOO_LARGE - CBY_ERR_RECORDS],
        .items = (uint16_t)live_count(pool),
        .peak_items = pool->peak_live_count,
        .nodes = (uint16_t)(tree->node_end - FIRST_ROOT - tree->spare_count),
        .peak_nodes = nodes_ever_used(pool),
        .free_slots = pool->free_count[IN_SLOT],
        .largest_square = largest_square(pool),
    };
    return CBY_OK;
}
