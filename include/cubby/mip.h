/* Mip levels in which neighbours never mix.
 *
 * `levels` counts those below the page itself, which is level 0. So it is also the highest level
 * that the sampler may use (GL_TEXTURE_MAX_LEVEL). Levels 0 to L are clean under a bilinear filter
 * when gutters are 2^L wide, and regions' corners and the page's sides are multiples of 2^L. */
#ifndef CUBBY_MIP_H
#define CUBBY_MIP_H

#include "texel.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CBY_MAX_MIP_LEVELS 7

typedef struct {
    uint8_t levels; /* the highest clean level */
    uint8_t gutter;
    uint16_t align; /* for align_x and align_y */
} cby_mip_plan;

/* The gutter and alignment that keep levels 0 to `levels` clean.
 *
 * Fails with CBY_ERR_RANGE above CBY_MAX_MIP_LEVELS. */
cby_status cby_mip_plan_for_levels(uint8_t levels, cby_mip_plan *plan);

/* The other way round: the plan with the most levels that this gutter and alignment allow. An
 * alignment of 0 means 1.
 *
 * Fails with CBY_ERR_RANGE for a gutter of 0, with which not even level 0 is clean. */
cby_status cby_mip_plan_for_gutter(uint8_t gutter, uint16_t align, cby_mip_plan *plan);

/* Where a region or a cell lies on a level: the corner halved, the size as CBY_HALVED().
 * The gutter there is `gutter >> level`. Empty above CBY_MAX_MIP_LEVELS. */
cby_rect cby_mip_rect(cby_rect rect, uint8_t level);

typedef struct {
    uint8_t levels;
    uint8_t gutter; /* on level 0; less than the plan's is allowed, and may bleed */
    const cby_gutter_kind *gutter_kind;
    uint8_t premultiplied; /* level 0 is, so its colour is not weighted by alpha again */
} cby_mip_config;

/* Paints one region, of any size, and its gutter on surfaces[1] to surfaces[levels], from its
 * texels on surfaces[0]. It filters as cby_blit() halves, always from level 0, so rounding errors
 * do not add up. Level n must be at least the page's size >> n.
 *
 * Fails as cby_blit() does; with CBY_ERR_FORMAT if a surface is not linear; with CBY_ERR_ARGUMENT
 * if the region's corner or the page's sides are not multiples of 2^levels.
 * Cost: reads the region once for each level. */
cby_status cby_mip_build(const cby_surface *surfaces, cby_rect rect, const cby_mip_config *config);

#ifdef __cplusplus
}
#endif

#endif
