/* Placing a cell where a hole's corner may not do, for its alignment or its reach. */
#include "place.h"

static uint32_t first_place_along(const cby_pool *pool, const place_rule *rule, unsigned axis,
                                  uint32_t from, uint32_t size)
{
    const cby_reach *const reach = &pool->config.reach;
    const unsigned narrowing = axis == AXIS_X ? rule->narrowing : 0;
    const uint32_t step = axis == AXIS_X ? reach->step_x : reach->step_y;
    const uint32_t span = (uint32_t)(axis == AXIS_X ? reach->width : reach->height) >> narrowing;
    const uint32_t start = round_up(from, (uint32_t)rule->align[axis] >> narrowing);
    if (step == 0 || (start & (step - 1)) + size <= span) {
        return start;
    }
    return size <= span ? round_up(start, step) : UINT16_MAX;
}

static node_id cut_picky_leaf(cby_pool *pool, node_id hole, const tree_box *cell, bool lengthwise)
{
    cut_tree *const tree = tree_of(pool);
    if (can_spare_nodes(pool, MOST_NODES_FOR_A_BOX)) {
        return cby__tree_take_box(tree, hole, cell, lengthwise);
    }
    const tree_node *const node = node_at(tree, hole);
    const unsigned along = node_axis(node);
    return cby__tree_take(tree, hole, cell->at[along] + cell->size[along] - gap_start(node),
                          parent_of(tree, node)->length, false);
}

const picky_placer cby__picky_placer = {first_place_along, cut_picky_leaf};
