/* The keyed path: images that are painted for the caller, and those that the caller draws. */
#include "atlas_state.h"

/* A hit is spared the checks, which may read the whole image. */
static cby_status ask_cache(cby_atlas *atlas, uint32_t key, uint16_t w, uint16_t h,
                            const cby_request *request, const cby_image *image, cby_region *region)
{
    const entry_id id = entry_of_image(atlas->cache, key, w, h);
    if (id != NO_ENTRY) {
        record_hit(atlas->cache, id, region);
        return CBY_OK;
    }
    const cby_status status = cby__atlas_check_room(atlas, w, h, request, image);
    return status != CBY_OK ? status : cby_cache_get_with(atlas->cache, key, w, h, request, region);
}

cby_status cby_atlas_get(cby_atlas *atlas, uint32_t key, const cby_image *image,
                         const cby_request *request, cby_sprite *out)
{
    cby_status status = image == NULL || out == NULL ? CBY_ERR_ARGUMENT : cby__atlas_enter(atlas);
    if (status != CBY_OK) {
        return status;
    }
    cby_region region;
    status = ask_cache(atlas, key, CBY_HALVED(image->width, atlas->blit.halvings),
                       CBY_HALVED(image->height, atlas->blit.halvings), request, image, &region);
    if (status == CBY_NEW) {
        cby__atlas_paint(atlas, &region, image);
    }
    if (status >= CBY_OK) {
        cby__atlas_describe(atlas, &region, status == CBY_NEW, out);
    }
    return status;
}

cby_status cby_atlas_find(cby_atlas *atlas, uint32_t key, cby_sprite *out)
{
    cby_region region;
    cby_status status = out == NULL ? CBY_ERR_ARGUMENT : cby__atlas_enter(atlas);
    if (status == CBY_OK) {
        status = cby_cache_find(atlas->cache, key, &region);
    }
    if (status == CBY_OK) {
        cby__atlas_describe(atlas, &region, false, out);
    }
    return status;
}

static void open_canvas(cby_atlas *atlas, const cby_region *region, cby_canvas *canvas)
{
    if (rect_is_empty(region->rect)) {
        *canvas = (cby_canvas){0};
        return;
    }
    const cby_rect cell = cby__atlas_canvas(atlas, CBY_INDEX(region->handle), NULL, canvas);
    const cby_surface *const surface = &canvas->surface;
    const uint32_t bits_in = (uint32_t)canvas->x * cby_format_bits(surface->format);
    (void)cby_fill(surface, cell, 0);
    canvas->stride = cby_surface_stride(surface);
    if (surface->layout == CBY_LAYOUT_LINEAR && bits_in % 8 == 0) {
        canvas->texels =
            (uint8_t *)surface->texels + (size_t)(canvas->y * canvas->stride + bits_in / 8);
    }
    atlas->staged = region->handle;
    if (atlas->surfaces != NULL) {
        cby__atlas_queue(atlas, CBY_INDEX(region->handle));
    }
}

cby_status cby_atlas_begin_draw(cby_atlas *atlas, uint32_t key, uint16_t w, uint16_t h,
                                const cby_request *request, cby_sprite *out, cby_canvas *canvas)
{
    cby_status status = out == NULL || canvas == NULL ? CBY_ERR_ARGUMENT : cby__atlas_enter(atlas);
    if (status != CBY_OK) {
        return status;
    }
    cby_request upright = request != NULL ? *request : (cby_request){0};
    if (upright.depth != 0 && upright.depth < atlas->pool->config.depth) {
        return CBY_ERR_FORMAT;
    }
    upright.rotate = CBY_ROTATE_NEVER;
    /* One texel of the atlas's own format stands in for the image. */
    const uint32_t blank = 0;
    const cby_image stand_in = {&blank, .width = 1, .height = 1,
                                .format = atlas->surfaces != NULL ? atlas->surfaces->format
                                                                  : atlas->staging_format};
    cby_region region;
    status = ask_cache(atlas, key, w, h, &upright, &stand_in, &region);
    if (status == CBY_NEW) {
        open_canvas(atlas, &region, canvas);
    }
    if (status >= CBY_OK) {
        cby__atlas_describe(atlas, &region, status == CBY_NEW, out);
    }
    return status;
}

cby_status cby_atlas_end_draw(cby_atlas *atlas, cby_handle handle)
{
    cby_region region;
    cby_status status = cby__atlas_enter(atlas);
    if (status == CBY_OK) {
        status = cby_pool_lookup(atlas->pool, handle, &region);
    }
    if (status != CBY_OK || rect_is_empty(region.rect)) {
        return status;
    }
    if (narrowing_of(&atlas->cache->items[CBY_INDEX(handle)]) != 0 ||
        (atlas->surfaces == NULL && atlas->staged != handle)) {
        return CBY_ERR_ARGUMENT;
    }
    cby_canvas canvas;
    (void)cby__atlas_canvas(atlas, CBY_INDEX(handle), NULL, &canvas);
    (void)cby_paint_gutter(&canvas.surface,
                           (cby_rect){canvas.x, canvas.y, region.rect.w, region.rect.h},
                           atlas->blit.gutter, atlas->blit.gutter_kind);
    cby__atlas_finish(atlas, &region);
    return CBY_OK;
}

void cby_atlas_next_frame(cby_atlas *atlas)
{
    cby_cache_next_frame(cby_atlas_cache(atlas));
}
