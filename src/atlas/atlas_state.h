/* What an atlas is made of. In the arena: struct cby_atlas, its upload queue, then its cache. */
#ifndef CUBBY_ATLAS_STATE_H
#define CUBBY_ATLAS_STATE_H

#include "cubby/atlas.h"

#include "../cache/entries.h"

#define NOT_QUEUED 0xFFFEU

struct cby_atlas {
    cby_cache *cache;
    cby_pool *pool;
    const cby_surface *surfaces; /* null when staging */
    void *staging;
    size_t staging_size;
    const cby_format *staging_format;
    const cby_layout *staging_layout;
    /* A pointer, so that an atlas with no mips does not link the filter. */
    void (*build_mips)(const cby_atlas *atlas, const cby_region *region);
    cby_blit_config blit;
    cby_uv_config uv;
    cby_uv_scale scale;
    cby_handle staged;      /* whose cell the staging buffer holds */
    uint16_t width, height; /* the page size that the scale and the surfaces were checked for */
    uint8_t levels;

    /* Items whose cells await upload, oldest first. One that is freed stays until its turn. */
    uint16_t first_queued, last_queued;
    uint16_t rows_drained;  /* of the first */
    uint16_t next_queued[]; /* NO_ITEM after the last, or NOT_QUEUED */
};

/* A page's level 0; its other levels follow. */
static inline const cby_surface *surfaces_of_page(const cby_atlas *atlas, uint16_t page)
{
    return &atlas->surfaces[page * (atlas->levels + 1U)];
}

/* Checks that surfaces can hold every level of every page, and be painted as `blit` says. */
cby_status cby__atlas_check_surfaces(const cby_pool_config *pool, const cby_surface *surfaces,
                                     uint8_t levels, const cby_blit_config *blit);

/* Prepares a scale for a page, refusing one in which some UV would not fit. */
cby_status cby__atlas_prepare_uv(const cby_uv_config *uv, uint16_t w, uint16_t h,
                                 cby_uv_scale *scale);

/* Makes an atlas ready for a size of page, or leaves it as it was. */
cby_status cby__atlas_adopt_page_size(cby_atlas *atlas, const cby_pool_config *pool);

/* Begins a call: refuses a null atlas, and catches up with a pool that has grown. */
cby_status cby__atlas_enter(cby_atlas *atlas);

/* Whether an image of this size and format can be given a place and be painted there. */
cby_status cby__atlas_check_room(const cby_atlas *atlas, uint16_t w, uint16_t h,
                                 const cby_request *request, const cby_image *image);

/* Where an item's texels go, and its cell there. `format` counts only for a depth of its own. */
cby_rect cby__atlas_canvas(const cby_atlas *atlas, uint16_t index, const cby_format *format,
                           cby_canvas *canvas);

/* Paints a new item's whole cell. */
void cby__atlas_paint(cby_atlas *atlas, const cby_region *region, const cby_image *image);

/* What follows painting level 0: the other levels, and the upload. */
void cby__atlas_finish(cby_atlas *atlas, const cby_region *region);

void cby__atlas_queue(cby_atlas *atlas, uint16_t index);

/* Fills in a sprite. `is_new` says that this call painted it. */
void cby__atlas_describe(const cby_atlas *atlas, const cby_region *region, bool is_new,
                         cby_sprite *out);

#endif
