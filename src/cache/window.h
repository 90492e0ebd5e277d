/* A window: a run of siblings in the tree that, once evicted, leaves one hole large enough.
 *
 *     | A |gap| B |gap| C |gap| D |      before = A, last = C: B and C go
 *         '------ window -----' */
#ifndef CUBBY_CACHE_WINDOW_H
#define CUBBY_CACHE_WINDOW_H

#include "../pool/place.h"

enum {
    WINDOW_MOST_ITEMS = 12
};

typedef struct {
    node_id before; /* its gap begins the window; 0 where the parent's start does */
    node_id last;   /* its gap ends the window */
} evict_window;

/* Widens a window until a need fits it. Fails if that would take in more than `limit` items, or one
 * that must stay. */
bool cby__window_widen(const cby_pool *pool, const pool_need *need, const item_guard *guard,
                       unsigned limit, evict_window *window);

/* Lists the items in a window that was widened with success, and returns how many. */
unsigned cby__window_items(const cut_tree *tree, evict_window window, uint16_t *items);

#endif
