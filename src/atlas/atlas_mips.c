/* Keeping an atlas's mip levels. */
#include "cubby/mip.h"

#include "atlas_state.h"

static void build_region_mips(const cby_atlas *atlas, const cby_region *region)
{
    const cby_surface *const surfaces = surfaces_of_page(atlas, region->page);
    const cby_rect cell = cby__pool_cell(atlas->pool, CBY_INDEX(region->handle));
    const cby_mip_config config = {
        .levels = atlas->levels,
        .gutter = atlas->blit.gutter,
        .gutter_kind = atlas->blit.gutter_kind,
        .premultiplied = atlas->blit.premultiply | atlas->blit.premultiplied,
    };
    for (uint8_t level = 1; level <= atlas->levels; level++) {
        (void)cby_fill(&surfaces[level], cby_mip_rect(cell, level), 0);
    }
    (void)cby_mip_build(surfaces, region->rect, &config);
}

cby_status cby_atlas_keep_mips(cby_atlas *atlas, const cby_surface *surfaces, uint8_t levels)
{
    cby_mip_plan plan;
    if (atlas == NULL || surfaces == NULL || atlas->surfaces == NULL ||
        cby_mip_plan_for_levels(levels, &plan) != CBY_OK) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_pool_config *const pool = &atlas->pool->config;
    if (pool->gutter < plan.gutter ||
        min_u32(atlas->pool->rule.align[AXIS_X], atlas->pool->rule.align[AXIS_Y]) < plan.align) {
        return CBY_ERR_ARGUMENT;
    }
    if (live_count(atlas->pool) != 0) {
        return CBY_ERR_BUSY;
    }
    const cby_status status = cby__atlas_check_surfaces(pool, surfaces, levels, &atlas->blit);
    if (status == CBY_OK) {
        atlas->surfaces = surfaces;
        atlas->levels = levels;
        atlas->build_mips = build_region_mips;
    }
    return status;
}
