/* Compaction: moves regions toward the top left of the first page, so that holes merge.
 *
 * Each call makes one move, and leaves the pool whole and usable; so spread the calls over frames,
 * or stop when your request fits. A move goes to space that is free at that moment: carried out in
 * order, moves need no spare copy, and nothing is lost however full the pool is. Handles stay
 * valid. Slots, reserved rectangles, pinned regions and entries in flight stay put. */
#ifndef CUBBY_COMPACT_H
#define CUBBY_COMPACT_H

#include "atlas.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /* 1 lets a move overlap its own old place, which wins more room. Copy it as memmove would: the
     * new place begins on an earlier row, or further left on the same. Many GPUs cannot. */
    uint8_t may_overlap;
} cby_compact_config;

/* Copy the cell `from` on `from_page` to `to` on region.page. Cells include the gutter, and count
 * the pool's texels whatever the image's depth. */
typedef struct {
    cby_region region; /* as it is now */
    cby_rect from, to;
    uint16_t from_page;
} cby_move;

/* CBY_NEW: a move was made. CBY_OK: there is none left to make. `config` may be null.
 * A cache's entries move only through cby_cache_compact, which moves its pool's own regions too.
 *
 * Fails with CBY_ERR_RECORDS if the tree has no spare node at all.
 * Cost: O(nodes) for each region that is considered; the last call considers them all. */
cby_status cby_pool_compact(cby_pool *pool, const cby_compact_config *config, cby_move *out);
cby_status cby_cache_compact(cby_cache *cache, const cby_compact_config *config, cby_move *out);

/* The same; an atlas with surfaces also moves the texels, on every level, and queues the new place
 * for cby_atlas_drain. It takes added images to be out of flight: pin those that are not. */
cby_status cby_atlas_compact(cby_atlas *atlas, const cby_compact_config *config, cby_move *out);

/* A pinned region is not moved. Pins do not nest, and a free ends one.
 *
 * Fails with CBY_ERR_STALE, or CBY_ERR_BUSY if a cache owns it. Cost: constant. */
cby_status cby_pool_pin(cby_pool *pool, cby_handle handle, uint8_t pinned);

#ifdef __cplusplus
}
#endif

#endif
