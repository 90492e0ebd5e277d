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
    if (left_along / 2 >= length && left_across / 2 >= breadth) {
        return node_axis(hole) == AXIS_X;
    }
    return left_across / 4 > left_along;
}

/* Returns whether the image was turned. */
static inline unsigned settle_in_hole(cby_pool *pool, const pool_need *need, node_id hole,
                                      unsigned index)
{
    pool_item *const item = item_at(pool, index);
    cut_tree *const tree = tree_of(pool);
    const tree_node *const node = node_at(tree, hole);
    const place_rule *const rule = need->rule;
    const unsigned along = node_axis(node);
    unsigned x = along == AXIS_X ? gap_start(node) : parent_of(tree, node)->start;
    unsigned y = along == AXIS_X ? parent_of(tree, node)->start : gap_start(node);
    unsigned length = (unsigned)need->least[along];
    unsigned breadth = (unsigned)need->least[along ^ 1U];
    cell_fit fit;
    fit.rotated = 0;
    if (rule->traits != 0) {
        cby__pool_fit(pool, need, node, gap_start(node), node->gap, &fit);
        x = fit.cell.at[AXIS_X];
        y = fit.cell.at[AXIS_Y];
        length = fit.cell.size[along];
        breadth = fit.cell.size[along ^ 1U];
    }
    const unsigned leftover = parent_of(tree, node)->length - breadth;
    item->rect.x = (uint16_t)((x << rule->narrowing) + rule->lead[AXIS_X]);
    item->page = parent_of(tree, node)->tag;
    item->rect.y = (uint16_t)(y + rule->lead[AXIS_Y]);

    bool lengthwise = false;
    if (rule->picky == NULL && keeps_leftover(pool, tree, length, breadth, leftover)) {
        breadth += leftover;
    } else {
        lengthwise = cuts_lengthwise(node, length, breadth, leftover);
    }
    item->link =
        (uint16_t)(rule->picky != NULL
                       ? rule->picky->cut(pool, hole, &fit.cell, lengthwise && leftover != 0)
                       : cby__tree_take(tree, hole, length, breadth, lengthwise));
    tree_node *const leaf = node_at(tree, item->link);
    leaf->content = (uint16_t)index;
    leaf->tag = rule->alignment_tag;
    return fit.rotated;
}

void cby__pool_settle(cby_pool *pool, const pool_need *need, pool_spot spot, unsigned index)
{
    pool_item *const item = item_at(pool, index);
    unsigned rotated = 0;
    if (spot == SPOT_FOR_EMPTY) {
        item->rect.x = item->rect.y = item->link = item->page = 0;
    } else if (spot == SPOT_IN_SLOT) {
        item->link = need->rule->alignment_tag;
        rotated = fit_in_slot(pool, need) == FITS_TURNED;
    } else {
        rotated = settle_in_hole(pool, need, spot, index);
    }
    if (rotated != 0) {
        item->flags |= ITEM_ROTATED;
        item->rect.w = (uint16_t)need->size[AXIS_Y];
        item->rect.h = (uint16_t)need->size[AXIS_X];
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
