/* Turning a spot into an item, and an item back into space. */
#include "place.h"

enum {
    MOST_NODES_FOR_A_CUT = 5
};

/* While nodes are short, an item keeps a leftover that is small beside the free area that each
 * item still to come can expect. So a roomy pool trades area for nodes, and a tight one does not.
 */
static bool keeps_leftover(const cby_pool *pool, uint32_t area)
{
    const cut_tree *const tree = const_tree_of(pool);
    const uint32_t to_come = pool->free_count[IN_TREE];
    if (tree->spare_count >= 2 * to_come) {
        return false;
    }
    const uint32_t allowance = tree->spare_count < to_come ? tree->free_area : tree->free_area / 4;
    return area <= UINT16_MAX && area * to_come <= allowance;
}

/* Whether the first cut runs along the hole's length. A full-width cut comes first in a hole with
 * room to spare, which makes shelves; otherwise the cut that leaves the longer leftover whole. */
static bool cuts_lengthwise(unsigned axis, const uint16_t *cell, const uint32_t *leftover)
{
    const bool is_roomy = leftover[AXIS_X] >= (uint32_t)2 * cell[AXIS_X] &&
                          leftover[AXIS_Y] >= (uint32_t)2 * cell[AXIS_Y];
    const bool full_width_first = is_roomy || leftover[AXIS_Y] > leftover[AXIS_X];
    return full_width_first == (axis == AXIS_X);
}

static node_id cut_leaf(cby_pool *pool, const pool_spot *spot, const uint16_t *cell)
{
    cut_tree *const tree = tree_of(pool);
    const tree_box hole = hole_box(tree, spot->hole);
    const unsigned along = node_axis(&tree->nodes[spot->hole]);
    const unsigned across = along ^ 1U;
    tree_box leaf = {{spot->at[AXIS_X], spot->at[AXIS_Y]}, {cell[AXIS_X], cell[AXIS_Y]}};
    const uint32_t leftover[2] = {
        (uint32_t)hole.at[AXIS_X] + hole.size[AXIS_X] - leaf.at[AXIS_X] - cell[AXIS_X],
        (uint32_t)hole.at[AXIS_Y] + hole.size[AXIS_Y] - leaf.at[AXIS_Y] - cell[AXIS_Y],
    };
    bool lengthwise = false;
    if (tree->spare_count < MOST_NODES_FOR_A_CUT) {
        leaf = hole;
        leaf.size[along] = (uint16_t)(hole.size[along] - leftover[along]);
    } else if (leftover[across] == 0 || keeps_leftover(pool, leftover[across] * cell[along])) {
        leaf.size[across] = (uint16_t)(cell[across] + leftover[across]);
    } else if (cuts_lengthwise(along, cell, leftover)) {
        lengthwise = true;
        if (keeps_leftover(pool, leftover[along] * cell[across])) {
            leaf.size[along] = (uint16_t)(cell[along] + leftover[along]);
        }
    }
    return cby__tree_take(tree, spot->hole, &leaf, lengthwise);
}

void cby__pool_settle(cby_pool *pool, uint16_t index, const pool_need *need, const pool_spot *spot)
{
    pool_item *const item = &pool->items[index];
    cut_tree *const tree = tree_of(pool);
    const node_id leaf = cut_leaf(pool, spot, need->cell[spot->rotated]);
    tree->nodes[leaf].content = index;
    tree->nodes[leaf].tag = need->alignment_tag;
    item->link = leaf;
    item->page = page_of_node(tree, leaf);
    item->rect.x = (uint16_t)((spot->at[AXIS_X] << need->narrowing) + need->lead[AXIS_X]);
    item->rect.y = (uint16_t)(spot->at[AXIS_Y] + need->lead[AXIS_Y]);
}

uint16_t cby__pool_claim(cby_pool *pool, const pool_need *need, const pool_spot *spot)
{
    const uint16_t index = pool->first_free[spot->home];
    pool_item *const item = &pool->items[index];
    pool->first_free[spot->home] = item->link;
    item->generation++;
    item->flags = (uint8_t)(spot->rotated | need->narrowing << ITEM_NARROWING_SHIFT);
    item->rect.w = spot->rotated ? need->h : need->w;
    item->rect.h = spot->rotated ? need->w : need->h;
    if (spot->hole != 0) {
        cby__pool_settle(pool, index, need, spot);
    } else if (spot->home == IN_SLOT) {
        item->link = need->alignment_tag;
    } else {
        item->link = 0;
        item->page = 0;
        item->rect.x = 0;
        item->rect.y = 0;
    }
    pool->free_count[spot->home]--;
    pool->live_count++;
    pool->used_area += area_of_item(item);
    pool->peak_live_count = (uint16_t)max_u32(pool->peak_live_count, pool->live_count);
    pool->peak_used_area = max_u32(pool->peak_used_area, pool->used_area);
    return index;
}

node_id cby__pool_release(cby_pool *pool, uint16_t index)
{
    pool_item *const item = &pool->items[index];
    const unsigned home = home_of(pool, index);
    const node_id leaf = leaf_of(pool, index);
    pool->used_area -= area_of_item(item);
    pool->live_count--;
    pool->free_count[home]++;
    item->generation++;
    item->flags = 0;
    item->link = pool->first_free[home];
    pool->first_free[home] = index;
    return leaf == 0 ? 0 : cby__tree_release(tree_of(pool), leaf);
}
