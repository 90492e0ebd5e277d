/* Getting an image's texels into its cell, on a surface or in the staging buffer. */
#include "../texel/blit.h"
#include "atlas_state.h"

static cby_surface staging_surface(const cby_atlas *atlas, uint16_t w, uint16_t h,
                                   const cby_format *own_format)
{
    return (cby_surface){
        .texels = atlas->staging,
        .width = w,
        .height = h,
        .format = own_format != NULL ? own_format : atlas->staging_format,
        .layout = atlas->staging_layout,
    };
}

static cby_status check_own_depth(const cby_atlas *atlas, const pool_need *need,
                                  const cby_image *image)
{
    if (atlas->surfaces != NULL ||
        cby_format_bits(image->format) << need->rule->narrowing != atlas->pool->config.depth) {
        return CBY_ERR_FORMAT;
    }
    cby_uv_scale scale;
    return cby__atlas_prepare_uv(&atlas->uv, (uint16_t)(atlas->width << need->rule->narrowing),
                                 atlas->height, &scale);
}

static cby_status check_staging(const cby_atlas *atlas, const pool_need *need,
                                const cby_image *image)
{
    cby_status status = CBY_OK;
    const place_rule *const rule = need->rule;
    for (unsigned turn = 0; turn <= (rule->traits & RULE_TURNS) && status == CBY_OK; turn++) {
        const uint32_t w = cell_side(rule, AXIS_X, need->size[turn]);
        const uint32_t h = cell_side(rule, AXIS_Y, need->size[turn ^ 1U]);
        if (w >> rule->narrowing > atlas->width || h > atlas->height) {
            continue;
        }
        const cby_surface cell = staging_surface(atlas, (uint16_t)w, (uint16_t)h,
                                                 rule->narrowing != 0 ? image->format : NULL);
        status = cby__blit_check(&cell, image, &atlas->blit);
        /* A size of 0 is one too large to count. */
        if (status == CBY_OK && cby_surface_size(&cell) - 1 >= atlas->staging_size) {
            status = CBY_ERR_ARENA;
        }
    }
    return status;
}

cby_status cby__atlas_check_room(const cby_atlas *atlas, uint16_t w, uint16_t h,
                                 const cby_request *request, const cby_image *image)
{
    pool_need need;
    place_rule rule;
    cby_status status = cby__pool_rule(atlas->pool, request, &rule);
    if (status != CBY_OK) {
        return status;
    }
    make_need(&need, &rule, w, h);
    if (need_is_empty(&need) || !fits_a_page(atlas->pool, &need)) {
        return CBY_OK; /* nothing will be painted; the pool gives and counts the refusal */
    }
    if (rule.narrowing != 0) {
        status = check_own_depth(atlas, &need, image);
    }
    if (status != CBY_OK) {
        return status;
    }
    return atlas->surfaces != NULL ? cby__blit_check(atlas->surfaces, image, &atlas->blit)
                                   : check_staging(atlas, &need, image);
}

cby_rect cby__atlas_canvas(const cby_atlas *atlas, uint16_t index, const cby_format *format,
                           cby_canvas *canvas)
{
    const pool_item *const item = &atlas->cache->items[index];
    cby_rect cell = cby__pool_cell(atlas->pool, index);
    *canvas = (cby_canvas){.x = item->rect.x, .y = item->rect.y};
    if (atlas->surfaces != NULL) {
        canvas->surface = *surfaces_of_page(atlas, item->page);
        return cell;
    }
    canvas->surface =
        staging_surface(atlas, cell.w, cell.h, narrowing_of(item) != 0 ? format : NULL);
    canvas->x = (uint16_t)(canvas->x - cell.x);
    canvas->y = (uint16_t)(canvas->y - cell.y);
    return (cby_rect){0, 0, cell.w, cell.h};
}

void cby__atlas_paint(cby_atlas *atlas, const cby_region *region, const cby_image *image)
{
    if (rect_is_empty(region->rect)) {
        return;
    }
    cby_canvas canvas;
    cby_blit_config blit = atlas->blit;
    const cby_rect cell =
        cby__atlas_canvas(atlas, CBY_INDEX(region->handle), image->format, &canvas);
    if (cell.w - region->rect.w != 2 * blit.gutter || cell.h - region->rect.h != 2 * blit.gutter) {
        (void)cby_fill(&canvas.surface, cell, 0);
    }
    blit.rotated = region->rotated;
    cby__blit_unchecked(&canvas.surface, canvas.x, canvas.y, image, &blit);
    cby__atlas_finish(atlas, region);
}

void cby__atlas_finish(cby_atlas *atlas, const cby_region *region)
{
    if (atlas->surfaces == NULL) {
        atlas->staged = region->handle;
        return;
    }
    if (atlas->build_mips != NULL) {
        atlas->build_mips(atlas, region);
    }
    cby__atlas_queue(atlas, CBY_INDEX(region->handle));
}
