/* Keeping an atlas's surfaces and UVs in step with the size of its pages, which may grow. */
#include "../texel/blit.h"
#include "../texel/color.h"
#include "atlas_state.h"

/* Asks whether a surface's own first texel could be painted on it. */
static cby_status check_paintable(const cby_surface *surface, const cby_blit_config *blit)
{
    const cby_image texel = {surface->texels, .width = 1, .height = 1, .format = surface->format};
    return cby__blit_check(surface, &texel, blit);
}

/* `level` is a page's surfaces. With mips, its sides must halve exactly, as cby_mip_build wants. */
static bool page_is_large_enough(const cby_pool_config *pool, const cby_surface *level,
                                 uint8_t levels)
{
    const unsigned width = level[0].width;
    const unsigned height = level[0].height;
    bool fits = width >= pool->width && height >= pool->height &&
                ((width | height) & ((1U << levels) - 1)) == 0;
    for (unsigned n = 1; n <= levels; n++) {
        fits = fits && level[n].width >= width >> n && level[n].height >= height >> n;
    }
    return fits;
}

cby_status cby__atlas_check_surfaces(const cby_pool_config *pool, const cby_surface *surfaces,
                                     uint8_t levels, const cby_blit_config *blit)
{
    const cby_surface *surface = surfaces;
    for (uint32_t pages = max_u32(pool->pages, 1); pages > 0; pages--) {
        if (!page_is_large_enough(pool, surface, levels)) {
            return CBY_ERR_ARGUMENT;
        }
        for (unsigned level = 0; level <= levels; level++, surface++) {
            if (format_or_default(surface->format) != format_or_default(surfaces->format) ||
                (levels != 0 && surface->layout != CBY_LAYOUT_LINEAR)) {
                return CBY_ERR_FORMAT;
            }
            const cby_status status = check_paintable(surface, blit);
            if (status != CBY_OK) {
                return status;
            }
        }
    }
    return CBY_OK;
}

cby_status cby__atlas_prepare_uv(const cby_uv_config *uv, uint16_t w, uint16_t h,
                                 cby_uv_scale *scale)
{
    const cby_status status = cby_uv_init(scale, w, h, uv);
    return status != CBY_OK ? status : cby_uv_check_range(scale);
}

cby_status cby__atlas_adopt_page_size(cby_atlas *atlas, const cby_pool_config *pool)
{
    cby_uv_scale scale;
    cby_status status = cby__atlas_prepare_uv(&atlas->uv, pool->width, pool->height, &scale);
    if (status == CBY_OK && atlas->surfaces != NULL) {
        status = cby__atlas_check_surfaces(pool, atlas->surfaces, atlas->levels, &atlas->blit);
    }
    if (status == CBY_OK) {
        atlas->scale = scale;
        atlas->width = pool->width;
        atlas->height = pool->height;
    }
    return status;
}

cby_status cby__atlas_enter(cby_atlas *atlas)
{
    if (atlas == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_pool_config *const pool = &atlas->pool->config;
    const bool has_grown = pool->width != atlas->width || pool->height != atlas->height;
    return has_grown ? cby__atlas_adopt_page_size(atlas, pool) : CBY_OK;
}

const cby_uv_scale *cby_atlas_uv_scale(cby_atlas *atlas)
{
    return cby__atlas_enter(atlas) == CBY_OK ? &atlas->scale : NULL;
}
