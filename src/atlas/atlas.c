/* Images in, sprites out. */
#include "atlas_state.h"

void cby__atlas_describe(const cby_atlas *atlas, const cby_region *region, bool is_new,
                         cby_sprite *out)
{
    const uint16_t index = CBY_INDEX(region->handle);
    const unsigned narrowing = narrowing_of(&atlas->cache->items[index]);
    *out = (cby_sprite){
        .region = *region,
        .w = upright_w(region),
        .h = upright_h(region),
        .uploaded = true,
    };
    if (rect_is_empty(region->rect)) {
        return;
    }
    cby_uv_scale narrow_scale;
    if (narrowing != 0) {
        (void)cby_uv_init(&narrow_scale, (uint16_t)(atlas->width << narrowing), atlas->height,
                          &atlas->uv);
    }
    (void)cby_uv_map(narrowing != 0 ? &narrow_scale : &atlas->scale, region, 0, &out->uv);
    out->uploaded = atlas->next_queued[index] == NOT_QUEUED;
    if (is_new) {
        out->painted = cby__pool_cell(atlas->pool, index);
    }
}

cby_status cby_atlas_add(cby_atlas *atlas, const cby_image *image, const cby_request *request,
                         cby_sprite *out)
{
    cby_status status = image == NULL || out == NULL ? CBY_ERR_ARGUMENT : cby__atlas_enter(atlas);
    if (status != CBY_OK) {
        return status;
    }
    const uint16_t w = CBY_HALVED(image->width, atlas->blit.halvings);
    const uint16_t h = CBY_HALVED(image->height, atlas->blit.halvings);
    cby_region region;
    status = cby__atlas_check_room(atlas, w, h, request, image);
    if (status == CBY_OK) {
        status = cby_pool_alloc_with(atlas->pool, w, h, request, &region);
    }
    if (status == CBY_OK) {
        cby__atlas_paint(atlas, &region, image);
        cby__atlas_describe(atlas, &region, true, out);
    }
    return status;
}

cby_status cby_atlas_remove(cby_atlas *atlas, cby_handle handle)
{
    return cby_pool_free(atlas != NULL ? atlas->pool : NULL, handle);
}

cby_status cby_atlas_lookup(cby_atlas *atlas, cby_handle handle, cby_sprite *out)
{
    cby_region region;
    cby_status status = out == NULL ? CBY_ERR_ARGUMENT : cby__atlas_enter(atlas);
    if (status == CBY_OK) {
        status = cby_pool_lookup(atlas->pool, handle, &region);
    }
    if (status == CBY_OK) {
        cby__atlas_describe(atlas, &region, false, out);
    }
    return status;
}
