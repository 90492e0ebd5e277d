#include "window.h"

/* Whether all that lies under a node may go. Lists it in `window`, if there is one. */
static bool subtree_may_go(const cby_cache *guard, const cut_tree *tree, const tree_node *top,
                           evict_window *window)
{
    for (const tree_node *node = top;; node = read_node(tree, node->next)) {
        while (node_kind(node) == NODE_BRANCH) {
            node = read_node(tree, node->content);
        }
        if (node_kind(node) == NODE_ITEM) {
            if (guard != NULL && must_stay(guard, entry_of_index(node->content))) {
                return false;
            }
            if (window != NULL) {
                if (window->count == window->limit) {
                    return false;
                }
                window->entries[window->count++] = (uint16_t)entry_of_index(node->content);
            }
        } else if (node_kind(node) == NODE_RESERVED) {
            return false;
        }
        for (; node != top && node->next == 0; node = parent_of(tree, node)) {
        }
        if (node == top) {
            return true;
        }
    }
}

static bool run_fits(const cby_pool *pool, const pool_need *need, const tree_node *last,
                     unsigned start)
{
    return fits_stretch(pool, read_tree(pool), need, last, start, gap_end(last) - start);
}

static inline bool branch_fits(const cby_pool *pool, const pool_need *need, const tree_node *branch)
{
    return fits_stretch(pool, read_tree(pool), need, branch, branch->start, branch->length);
}

bool cby__cache_window(const cby_pool *pool, const pool_need *need, node_id hole,
                       evict_window *window)
{
    const cut_tree *const tree = read_tree(pool);
    const tree_node *last = read_node(tree, hole);
    const tree_node *before = last; /* its gap begins the window, unless it is none */
    const tree_node *added = NULL;
    window->count = 0;
    while (!branch_fits(pool, need, parent_of(tree, last))) {
        added = last = parent_of(tree, last);
        before = read_node(tree, last->prev);
    }
    /* The parent fits, so the window does before it runs out of siblings. */
    while (added == NULL || subtree_may_go(window->guard, tree, added, window)) {
        const unsigned start = before != &tree->none
                                   ? gap_start(before)
                                   : parent_of(tree, parent_of(tree, last))->start;
        if (run_fits(pool, need, last, start)) {
            return true;
        }
        if (last->next != 0) {
            added = last = read_node(tree, last->next);
        } else {
            added = before;
            before = read_node(tree, before->prev);
        }
    }
    return false;
}

/* Walks a page in order, tracking the run of siblings that may all go. A branch in which something
 * must stay ends the run, and is entered. */
static bool page_could_fit(const cby_pool *pool, const tree_node *root, const pool_need *need,
                           const cby_cache *guard)
{
    const cut_tree *const tree = read_tree(pool);
    const tree_node *node = read_node(tree, root->content);
    unsigned run_start = 0;
    for (;;) {
        if (!subtree_may_go(guard, tree, node, NULL)) {
            if (node_kind(node) == NODE_BRANCH) {
                node = read_node(tree, node->content);
                run_start = node->start;
                continue;
            }
            run_start = gap_start(node);
        }
        for (;; run_start = gap_start(node)) {
            if (run_fits(pool, need, node, run_start)) {
                return true;
            }
            if (node->next != 0) {
                break;
            }
            node = parent_of(tree, node);
            if (node == root) {
                return false;
            }
        }
        node = read_node(tree, node->next);
    }
}

bool cby__cache_could_fit(const cby_pool *pool, const pool_need *need, const cby_cache *guard)
{
    for (unsigned page = 0; page < pool->config.pages; page++) {
        if (page_could_fit(pool, read_node(read_tree(pool), FIRST_ROOT + page), need, guard)) {
            return true;
        }
    }
    return false;
}
