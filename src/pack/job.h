/* One call's state: it turns items into pieces, tries layouts, and hands back the best.
 *
 * The items are written only at the end, so a failed call changes nothing. */
#ifndef CUBBY_PACK_JOB_H
#define CUBBY_PACK_JOB_H

#include "../core/arena.h"
#include "page_size.h"

/* How a layout came out. Lengths are in texels. */
typedef struct {
    uint64_t area; /* of the images that were placed */
    uint16_t left_out, pages;
    uint16_t filled_width, filled_height;
    uint16_t width, height;
} pack_outcome;

typedef struct pack_job {
    cby_pack_item *items;
    uint16_t count, max_pages;
    const cby_pack_config *config;

    /* Packers fill a width and leave the height open. Where only the height is given, the job
     * mirrors everything in the diagonal on the way in and again on the way out. */
    bool mirrored;
    pack_side across, down;

    pack_piece *pieces;
    pack_list queue;    /* the items that need a place and can have one */
    uint16_t too_large; /* those that cannot */
    uint64_t cell_area; /* in texels, the least that the queue and the stable items cover */
    pack_shape least;   /* in texels, no page can be narrower or lower */
    pack_outcome start; /* with the stable items alone */

    pack_sheet sheet; /* its places are the layout being tried */
    pack_place *best_places;
    pack_outcome best; /* pages = 0 until there is one */
} pack_job;

enum { JOB_BYTES_PER_ITEM = 28, SORT_BYTES_PER_ITEM = 6 };

/* The arena for a job with this much scratch for its packers; 0 for a bad config or count. */
size_t cby__job_size(const cby_pack_config *config, size_t count, uint32_t scratch_bytes);

static inline cby_status check_pack_call(const cby_pack_item *items, size_t count,
                                         const void *arena, size_t size, size_t needed,
                                         const cby_pack_result *result)
{
    const bool missing = (items == NULL && count != 0) || result == NULL;
    return missing ? CBY_ERR_ARGUMENT : arena_check(arena, size, needed);
}

/* The config and the arena are known to be good. Fails if a stable item is out of bounds. */
cby_status cby__job_open(pack_job *job, cby_pack_item *items, uint16_t count,
                         const cby_pack_config *config, void *arena);

/* Makes the pieces and the queue for a method. */
void cby__job_prepare(pack_job *job, const cby_pack_method *method, bool rotate);

/* Whether the best layout may be handed back, and if not, why. */
cby_status cby__job_verdict(const pack_job *job);

/* Writes the best layout to the items, if the verdict allows. */
cby_status cby__job_close(const pack_job *job, cby_pack_result *result);

#endif
