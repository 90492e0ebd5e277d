/* Uniform slots alone: the smallest allocator here. Alloc and free take constant time, and it
 * never fragments. For slots in a cache or an atlas, or behind a tree, see cby_pool_config. */
#ifndef CUBBY_SLOTS_H
#define CUBBY_SLOTS_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cby_slots cby_slots;

/* The grid begins at the page's top left. It holds up to 65,535 slots in 65,535 texels a side. */
typedef struct {
    uint16_t slot_width, slot_height; /* without the gutter */
    uint16_t slot_columns, slot_rows;
    uint8_t gutter;
} cby_slots_config;

/* Arena bytes; `slots` is columns x rows. */
#define CBY_SLOTS_SIZE(slots) (24UL + 6UL * (slots))
size_t cby_slots_size(const cby_slots_config *config);

/* Fails with CBY_ERR_ARGUMENT for a bad config, or CBY_ERR_ARENA. Cost: O(slots). */
cby_status cby_slots_init(cby_slots **slots, void *arena, size_t size,
                          const cby_slots_config *config);

/* Gives a w x h image the top left of a free slot; an empty image takes one too.
 *
 * Fails with CBY_ERR_TOO_LARGE or CBY_ERR_FULL. */
cby_status cby_slots_alloc(cby_slots *slots, uint16_t w, uint16_t h, cby_region *out);

/* Fails with CBY_ERR_STALE if the handle is not live. A stale handle passes for a live one only
 * when its slot has been reused 32,768 times. */
cby_status cby_slots_free(cby_slots *slots, cby_handle handle);

#ifdef __cplusplus
}
#endif

#endif
