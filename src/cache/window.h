/* What room evicting would make. Nothing here changes the cache.
 *
 * A window is a run of siblings in the tree that, once evicted, leaves one hole large enough.
 *
 *     | A |gap| B |gap| C |gap| D |      B and C go
 *         '------ window -----' */
#ifndef CUBBY_CACHE_WINDOW_H
#define CUBBY_CACHE_WINDOW_H

#include "entries.h"

enum { WINDOW_MOST_ENTRIES = 8 };

typedef struct {
    const cby_cache *guard; /* says which items must stay; null if none does */
    unsigned count, limit;
    uint16_t entries[WINDOW_MOST_ENTRIES];
} evict_window;

/* Lists the entries of a window that takes in a hole. Fails if there would be more than its limit,
 * or one that must stay. */
bool cby__cache_window(const cby_pool *pool, const pool_need *need, node_id hole,
                       evict_window *window);

/* Whether any window fits, however many entries it has. `guard` is as in a window. */
bool cby__cache_could_fit(const cby_pool *pool, const pool_need *need, const cby_cache *guard);

#endif
