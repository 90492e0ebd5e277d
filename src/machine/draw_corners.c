/* A quad's corners as words of two 16-bit halves. */
#include "cubby/draw.h"

#include <stdbool.h>

/* Gives the 16 bits that stand for a value, and says whether they do so exactly. */
typedef bool corner_half_fn(int32_t value, uint32_t *half);

static bool half_as_int16(int32_t value, uint32_t *half)
{
    *half = (uint16_t)value;
    return value >= INT16_MIN && value <= INT16_MAX;
}

static bool half_as_short_float(int32_t value, uint32_t *half)
{
    const uint32_t bits = cby_float_bits(value, 16);
    *half = bits >> 16;
    return (uint16_t)bits == 0;
}

static cby_status corners_to_words(const cby_uv *uv, corner_half_fn *to_half, bool u_is_high,
                                   uint32_t words[4])
{
    if (uv == NULL || words == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    uint32_t u[4];
    uint32_t v[4];
    for (size_t i = 0; i < 4; i++) {
        if (!to_half(uv->corner[i].u, &u[i]) || !to_half(uv->corner[i].v, &v[i])) {
            return CBY_ERR_RANGE;
        }
    }
    for (size_t i = 0; i < 4; i++) {
        words[i] = u_is_high ? u[i] << 16 | v[i] : v[i] << 16 | u[i];
    }
    return CBY_OK;
}

cby_status cby_ds_corners(const cby_uv *uv, uint32_t words[4])
{
    return corners_to_words(uv, half_as_int16, false, words);
}

cby_status cby_n64_corners(const cby_uv *uv, uint32_t words[4])
{
    return corners_to_words(uv, half_as_int16, true, words);
}

cby_status cby_dreamcast_corners(const cby_uv *uv, uint32_t words[4])
{
    return corners_to_words(uv, half_as_short_float, true, words);
}
