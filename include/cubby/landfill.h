/* A landfill: pages that take one batch of items after another, and never give space back.
 *
 * It keeps each column's filled height and a cursor. An item goes at the cursor, on the highest
 * column under it. At the edge a new row starts, going back the other way unless the last row ended
 * higher than it began. For a single batch, CBY_PACKER_LANDFILL needs no object. */
#ifndef CUBBY_LANDFILL_H
#define CUBBY_LANDFILL_H

#include "packers.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cby_landfill cby_landfill;

typedef struct {
    cby_pack_config pack; /* needs a width, and must not be `stable` */
    uint16_t max_batch;   /* the most items in one call */
    uint8_t order, turn;  /* as in cby_pack_method */
} cby_landfill_config;

/* The arena: four bytes for each column of each page, and 34 for each item of a batch. */
size_t cby_landfill_size(const cby_landfill_config *config);
#define CBY_LANDFILL_SIZE(width, max_pages, max_batch)                                             \
    ((4UL * (width) + 20) * (max_pages) + 4UL * (width) + 34UL * (max_batch) + 128)

/* Fails with CBY_ERR_ARGUMENT for a bad config, or CBY_ERR_ARENA. Cost: O(pages). */
cby_status cby_landfill_init(cby_landfill **landfill, void *arena, size_t size,
                             const cby_landfill_config *config);

/* Places a batch, from the first page that takes its first item in the config's order. The result
 * describes all the batches so far, except that `left_out` counts this one alone.
 *
 * Fails as cby_pack does, and with CBY_ERR_RECORDS if `count` is more than `max_batch`.
 * Cost: O(count log width + width) for each page. */
cby_status cby_landfill_add(cby_landfill *landfill, cby_pack_item *items, size_t count,
                            cby_pack_result *result);

#ifdef __cplusplus
}
#endif

#endif
