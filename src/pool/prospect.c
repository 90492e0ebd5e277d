/* What room there would be if items were freed. Nothing here changes the pool. */
#include "place.h"

unsigned cby__pool_count_items(const cby_pool *pool, node_id top, const item_guard *guard,
                               unsigned limit)
{
    const cut_tree *const tree = const_tree_of(pool);
    unsigned count = 0;
    for (node_id id = first_leaf(tree, top); id != 0; id = next_leaf(tree, id, top)) {
        const tree_node *const node = &tree->nodes[id];
        if (node_kind(node) == NODE_EMPTY) {
            continue;
        }
        if (++count > limit || node_kind(node) == NODE_RESERVED ||
            (guard->holds != NULL && guard->holds(guard->owner, node->content))) {
            return limit + 1;
        }
    }
    return count;
}

/* Walks a page in order, tracking the run of siblings in which nothing must stay: freed, each such
 * run would be one hole. A branch in which something must stay ends the run, and is entered. */
static bool page_could_fit(const cby_pool *pool, node_id root, const pool_need *need,
                           const item_guard *guard)
{
    const cut_tree *const tree = const_tree_of(pool);
    const tree_node *node = &tree->nodes[tree->nodes[root].content];
    uint16_t run_start = 0;
    for (;;) {
        const node_id id = (node_id)(node - tree->nodes);
        if (cby__pool_count_items(pool, id, guard, CBY_MAX_ITEMS) > CBY_MAX_ITEMS) {
            if (node_kind(node) == NODE_BRANCH) {
                node = &tree->nodes[node->content];
                run_start = node->start;
                continue;
            }
            run_start = gap_start(node);
        }
        for (;;) {
            const tree_box run = stretch_box(tree, node, run_start,
                                             (uint16_t)(gap_start(node) + node->gap - run_start));
            pool_spot spot = NO_SPOT;
            if (cby__pool_fit(pool, need, &run, 0, &spot)) {
                return true;
            }
            if (node->next != 0) {
                break;
            }
            if (node->parent == root) {
                return false;
            }
            node = &tree->nodes[node->parent];
            run_start = gap_start(node);
        }
        node = &tree->nodes[node->next];
    }
}

bool cby__pool_could_fit(const cby_pool *pool, const pool_need *need, const item_guard *guard)
{
    if (pool->config.max_items == 0) {
        return false;
    }
    if (need_is_empty(need) || (!pool->has_reserved && guard->holds == NULL)) {
        return true;
    }
    for (node_id root = 1; root <= pool->config.pages; root++) {
        if (page_could_fit(pool, root, need, guard)) {
            return true;
        }
    }
    return false;
}
