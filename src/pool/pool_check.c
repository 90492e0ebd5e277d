/* A pool's invariants, above those of its tree. */
#include "place.h"

static bool leaf_holds_item(const cby_pool *pool, node_id leaf, uint16_t index)
{
    const cut_tree *const tree = read_tree(pool);
    const pool_item *const item = read_item(pool, index);
    if (leaf < FIRST_ROOT || leaf >= tree->node_end ||
        node_kind(read_node(tree, leaf)) != NODE_ITEM || read_node(tree, leaf)->content != index ||
        page_of_node(tree, leaf) != item->page) {
        return false;
    }
    tree_box box;
    span_box(tree, read_node(tree, leaf), &box);
    const uint32_t left = (uint32_t)box.at[AXIS_X] << narrowing_of(item);
    const uint32_t right = left + ((uint32_t)box.size[AXIS_X] << narrowing_of(item));
    const uint32_t gutter = pool->config.gutter;
    return item->rect.x >= left + gutter && item->rect.x + gutter + item->rect.w <= right &&
           item->rect.y >= box.at[AXIS_Y] + gutter &&
           item->rect.y + gutter + item->rect.h <= (uint32_t)box.at[AXIS_Y] + box.size[AXIS_Y];
}

static bool live_items_add_up(const cby_pool *pool)
{
    const cut_tree *const tree = read_tree(pool);
    uint32_t unowned_leaves = 0;
    uint32_t live = 0;
    uint32_t area = 0;
    for (node_id id = FIRST_ROOT; id < tree->node_end; id++) {
        unowned_leaves += node_kind(read_node(tree, id)) == NODE_ITEM;
    }
    for (uint16_t index = 0; index < pool->item_count; index++) {
        if (!generation_is_live(read_item(pool, index)->generation)) {
            continue;
        }
        const node_id leaf = leaf_of(pool, index);
        if (leaf != 0 && !leaf_holds_item(pool, leaf, index)) {
            return false;
        }
        unowned_leaves -= leaf != 0;
        area += area_of_item(read_item(pool, index));
        live++;
    }
    return unowned_leaves == 0 && area == pool->used_area && live == live_count(pool);
}

static bool free_items_are_chained(const cby_pool *pool, unsigned home)
{
    uint16_t index = pool->first_free[home];
    for (unsigned left = pool->free_count[home]; left > 0; left--) {
        if (index >= pool->item_count || home_of(pool, index) != home ||
            generation_is_live(read_item(pool, index)->generation)) {
            return false;
        }
        index = read_item(pool, index)->link;
    }
    /* Each chain was made to end just past its home's items. */
    return index == (home == IN_TREE ? pool->config.max_items : pool->item_count);
}

static bool slots_are_in_place(const cby_pool *pool)
{
    const cby_pool_config *const config = &pool->config;
    const pool_item *item = read_item(pool, config->max_items);
    bool in_place = true;
    for (unsigned page = 0; page < config->pages; page++) {
        for (uint32_t row = 0; row < config->slot_rows; row++) {
            for (uint32_t column = 0; column < config->slot_columns; column++, item++) {
                in_place =
                    in_place && item->page == page &&
                    item->rect.x == column * pool->slot_size[AXIS_X] + pool->rule.lead[AXIS_X] &&
                    item->rect.y == row * pool->slot_size[AXIS_Y] + pool->rule.lead[AXIS_Y];
            }
        }
    }
    return in_place;
}

/* The fields that say where everything else is; nothing else can be read until they are right. */
static bool layout_is_sound(const cby_pool *pool)
{
    const cby_pool_config *const config = &pool->config;
    return cby__pool_matches_config(pool) && read_tree(pool)->node_end == node_end_for(config);
}

cby_status cby_pool_check(const cby_pool *pool)
{
    if (pool == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const bool is_sound = layout_is_sound(pool) &&
                          cby__tree_is_sound(read_tree(pool), pool->config.pages) &&
                          live_items_add_up(pool) && free_items_are_chained(pool, IN_TREE) &&
                          free_items_are_chained(pool, IN_SLOT) && slots_are_in_place(pool);
    return is_sound ? CBY_OK : CBY_ERR_CORRUPT;
}
