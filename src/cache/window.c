#include "window.h"

static bool window_fits(const cby_pool *pool, const pool_need *need, evict_window window)
{
    const cut_tree *const tree = const_tree_of(pool);
    const tree_node *const last = &tree->nodes[window.last];
    const uint16_t start = window.before != 0 ? gap_start(&tree->nodes[window.before])
                                              : tree->nodes[tree->nodes[last->parent].parent].start;
    const uint16_t length = (uint16_t)(gap_start(last) + last->gap - start);
    if (length < need->least[node_axis(last)]) {
        return false;
    }
    const tree_box space = stretch_box(tree, last, start, length);
    pool_spot spot = NO_SPOT;
    return cby__pool_fit(pool, need, &space, 0, &spot);
}

static bool branch_is_too_small(const cut_tree *tree, node_id id, const pool_need *need)
{
    const tree_node *const branch = &tree->nodes[id];
    const unsigned axis = node_axis(branch);
    return branch->length < need->least[axis] ||
           tree->nodes[branch->parent].length < need->least[axis ^ 1U];
}

bool cby__window_widen(const cby_pool *pool, const pool_need *need, const item_guard *guard,
                       unsigned limit, evict_window *window)
{
    const cut_tree *const tree = const_tree_of(pool);
    node_id parent = tree->nodes[window->last].parent;
    unsigned room = limit;
    while (!window_fits(pool, need, *window)) {
        node_id added = tree->nodes[window->last].next;
        if (branch_is_too_small(tree, parent, need) || (added == 0 && window->before == 0)) {
            do {
                added = parent;
                parent = tree->nodes[parent].parent;
            } while (parent != 0 && branch_is_too_small(tree, parent, need));
            *window = (evict_window){tree->nodes[added].prev, added};
            room = limit;
        } else if (added != 0) {
            window->last = added;
        } else {
            added = window->before;
            window->before = tree->nodes[added].prev;
        }
        const unsigned count = cby__pool_count_items(pool, added, guard, room);
        if (count > room || parent == 0) {
            return false;
        }
        room -= count;
    }
    return true;
}

unsigned cby__window_items(const cut_tree *tree, evict_window window, uint16_t *items)
{
    unsigned count = 0;
    for (node_id top = window.last; top != window.before; top = tree->nodes[top].prev) {
        for (node_id id = first_leaf(tree, top); id != 0; id = next_leaf(tree, id, top)) {
            if (node_kind(&tree->nodes[id]) == NODE_ITEM) {
                items[count++] = tree->nodes[id].content;
            }
        }
    }
    return count;
}
