/* What sprites and meshes share: the last steps from a place on the page to a machine's number.
 *
 * An axis holds the value of one texel as a mixed number, whole + remainder / size, and that
 * fraction again as reciprocal / 2^32, rounded down. Multiplying by the reciprocal gives a
 * quotient that is at most a little low, and the remainder then says by how much. */
#ifndef CUBBY_UV_UV_SCALE_H
#define CUBBY_UV_UV_SCALE_H

#include "cubby/uv.h"

#include <stdbool.h>

typedef struct cby_uv_axis uv_axis;

enum { UV_FLIPS = CBY_FLIP_X | CBY_FLIP_Y };

/* n * remainder / size, rounded down, from an estimate. The products may wrap: their difference
 * is small, and so is right. */
static inline uint32_t uv_exact_quotient(const uv_axis *axis, uint32_t n, uint32_t estimate)
{
    for (uint32_t left = n * axis->remainder - estimate * axis->size; left >= axis->size;
         left -= axis->size) {
        estimate++;
    }
    return estimate;
}

/* Adds the machine's offsets to a value below 2^31, and says whether the sum fits its format. */
static inline bool uv_finish(const cby_uv_scale *scale, uint32_t value, bool backwards,
                             int32_t *out)
{
    const int32_t offset = scale->offset + (backwards ? scale->mirror_offset : 0);
    const uint32_t lowest = (uint32_t)scale->lowest;
    if (value + (uint32_t)offset - lowest > (uint32_t)scale->highest - lowest) {
        return false;
    }
    *out = (int32_t)value + offset;
    return true;
}

#endif
