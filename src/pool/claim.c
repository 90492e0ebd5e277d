/* Turning a spot into an item, and an item back into space. */
#include "place.h"

/* Whether an item keeps what is left across its hole, which saves nodes and a useless hole. While
 * nodes are short, it keeps what is small beside the free area that each item still to come can
 * expect: so a roomy pool trades area for nodes, and a tight one does not. */
static inline bool keeps_leftover(const cby_pool *pool, const cut_tree *tree, unsigned length,
                                  unsigned breadth, unsigned leftover)
{
    const uint32_t to_come = pool->free_count[IN_TREE];
    const uint32_t area = (uint32_t)leftover * length;
    return leftover <= breadth / 2 * pool->keeps_slivers ||
           !can_spare_nodes(pool, MOST_NODES_FOR_A_CORNER) ||
           (tree->spare_count < to_come + to_come / 2 && area >> 16 == 0 &&
            area * to_come <= tree->free_area / 2);
}

/* In a hole with room to spare the first cut is the full-width one, which makes shelves. Otherwise
 * it runs across, which keeps the hole's neighbours mergeable, unless that would cut a much longer
 * leftover in two. */
static inline bool cuts_lengthwise(const tree_node *hole, unsigned length, unsigned breadth,
                                   unsigned left_across)
{
    const unsigned left_along = hole->gap - length;
    if (left_along >= length && left_across >= breadth) {
        return node_axis(hole) == AXIS_X;
    }
    return left_across / 8 > left_along;
}

static inline node_id cut_leaf(cby_pool *pool, const place_rule *rule, node_id hole,
                               const tree_box *cell)
{
    cut_tree *const tree = tree_of(pool);
    const tree_node *const node = node_at(tree, hole);
    const unsigned length = cell->size[node_axis(node)];
    const unsigned breadth = cell->size[node_axis(node) ^ 1U];
    const unsigned leftover = parent_of(tree, node)->length - breadth;
    if (rule->picky == NULL && keeps_leftover(pool, tree, length, breadth, leftover)) {
        return cby__tree_take(tree, hole, length, breadth + leftover, false);
    }
    const bool lengthwise = cuts_lengthwise(node, length, breadth, leftover);
    return rule->picky != NULL ? rule->picky->cut(pool, hole, cell, lengthwise)
                               : cby__tree_take(tree, hole, length, breadth, lengthwise);
}

static void turn_item(pool_item *item)
{
    const uint16_t w = item->rect.w;
    item->rect.w = item->rect.h;
    item->rect.h = w;
    item->flags |= ITEM_ROTATED;
}

void cby__pool_settle(cby_pool *pool, const pool_need *need, node_id hole, unsigned index,
                      pool_item *item)
{
    cut_tree *const tree = tree_of(pool);
    const tree_node *const node = node_at(tree, hole);
    const place_rule *const rule = need->rule;
    cell_fit fit;
    if (rule->traits == 0) {
        fit.cell.at[node_axis(node)] = gap_start(node);
        fit.cell.at[node_axis(node) ^ 1U] = parent_of(tree, node)->start;
        fit.cell.size[AXIS_X] = (unsigned)need->least[AXIS_X];
        fit.cell.size[AXIS_Y] = (unsigned)need->least[AXIS_Y];
    } else {
        cby__pool_fit(pool, need, node, gap_start(node), node->gap, &fit);
        if (fit.rotated != 0) {
            turn_item(item);
        }
    }
    item->rect.x = (uint16_t)((fit.cell.at[AXIS_X] << rule->narrowing) + rule->lead[AXIS_X]);
    item->page = parent_of(tree, node)->tag;
    item->rect.y = (uint16_t)(fit.cell.at[AXIS_Y] + rule->lead[AXIS_Y]);
    item->link = (uint16_t)cut_leaf(pool, rule, hole, &fit.cell);
    node_at(tree, item->link)->content = (uint16_t)index;
    node_at(tree, item->link)->tag = rule->alignment_tag;
}

void cby__pool_settle_apart(const cby_pool *pool, const pool_need *need, pool_spot spot,
                            pool_item *item)
{
    if (spot == SPOT_FOR_EMPTY) {
        item->rect.x = item->rect.y = item->link = item->page = 0;
    } else {
        item->link = need->rule->alignment_tag;
        if (fit_in_slot(pool, need) == FITS_TURNED) {
            turn_item(item);
        }
    }
}

node_id cby__pool_release(cby_pool *pool, unsigned index)
{
    pool_item *const item = item_at(pool, index);
    const unsigned home = home_of(pool, index);
    const node_id leaf = leaf_of(pool, index);
    pool->used_area -= area_of_item(item);
    pool->free_count[home]++;
    item->generation++;
    item->flags = 0;
    item->link = pool->first_free[home];
    pool->first_free[home] = (uint16_t)index;
    return leaf == 0 ? 0 : cby__tree_release(tree_of(pool), leaf);
}
