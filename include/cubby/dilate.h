/* Dilation: grows shapes of any outline into the empty texels around them, in place.
 *
 * The result is that of `radius` passes. In each, an empty texel takes the value of the first of
 * its eight neighbours, in reading order, that was filled before the pass. */
#ifndef CUBBY_DILATE_H
#define CUBBY_DILATE_H

#include "texel.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* To go further, call again with the grown mask as the mask. */
#define CBY_MAX_DILATE_RADIUS 16

typedef struct {
    uint8_t radius;

    /* What is filled. A mask covers the whole surface with 1 bit a texel, lowest bit first, set
     * for filled; it is not changed. With none, a texel is filled if its alpha is above 0 or,
     * with `use_key`, if its value is not `key`. */
    const uint8_t *mask;
    uint32_t mask_stride; /* bytes a row, of both masks; 0: (width + 7) / 8 */
    uint8_t use_key;
    uint32_t key; /* an index, or a value from cby_format_encode() */

    /* Spread colour only. This removes the dark fringe that filtering gives to straight alpha. */
    uint8_t keep_alpha;

    /* Treat this as the whole image: nothing outside it is read or written. All 0: the surface. */
    cby_rect rect;

    /* May be null; must not overlap `mask`. Gets what ends up filled, inside the rectangle. */
    uint8_t *grown_mask;

    /* Bytes of data cache, which set the height of a tile; 0: 4,096. The result is the same. */
    uint32_t cache_size;
} cby_dilate_config;

/* The bytes of scratch that cby_dilate() needs, or 0 for a bad surface or config. With a mask, 2 KB
 * serve any image. With none, scratch grows with the width: about radius / 2 + 1 bytes a column. */
#define CBY_DILATE_SIZE_WITH_MASK 2048UL
#define CBY_DILATE_SIZE(width, radius)                                                             \
    (56UL + ((radius) < 4 ? 2UL * (radius) + 8 : 4UL * (radius)) * ((width) / 8UL + 26))
size_t cby_dilate_size(const cby_surface *surface, const cby_dilate_config *config);

/* Fails as the calls of texel.h do; with CBY_ERR_ARGUMENT above CBY_MAX_DILATE_RADIUS, or if the
 * masks overlap or their stride is too short; with CBY_ERR_RANGE for a key with more bits than a
 * texel; with CBY_ERR_ARENA if the scratch is too small; with CBY_ERR_FORMAT if the surface is not
 * linear, or lacks the alpha that is needed, as every indexed format does.
 * Cost: `radius` steps for every 32 to 56 texels, and a copy for each that is filled. Fastest with
 * texels of 8, 16 or 32 bits at aligned addresses. */
cby_status cby_dilate(const cby_surface *surface, const cby_dilate_config *config, void *scratch,
                      size_t size);

#ifdef __cplusplus
}
#endif

#endif
