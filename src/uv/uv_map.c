/* Preparing a scale, and the corners of a sprite. */
#include "uv_scale.h"

#define UV_DEFAULT_ONE (UINT32_C(1) << 16)
#define UV_LARGEST_ONE (UINT32_C(1) << UV_MOST_FRACTION_BITS)

enum {
    UV_MOST_FRACTION_BITS = 30,
    UV_LOWEST_OFFSET = 2 * INT8_MIN /* no value is lower, so highest - lowest need never wrap */
};

static bool uv_config_is_valid(const cby_uv_config *config)
{
    if (config->bits > 32) {
        return false;
    }
    if (!config->in_texels) {
        return config->one <= UV_LARGEST_ONE && config->fraction_bits == 0;
    }
    return config->one == 0 && config->fraction_bits <= UV_MOST_FRACTION_BITS &&
           (config->fraction_bits > 0 || !config->centers);
}

static void uv_axis_init(uv_axis *axis, uint16_t size, const cby_uv_config *config)
{
    axis->size = size;
    if (config->in_texels) {
        axis->whole = UINT32_C(1) << config->fraction_bits;
        axis->reciprocal = axis->remainder = 0;
        return;
    }
    const uint32_t one = config->one != 0 ? config->one : UV_DEFAULT_ONE;
    axis->whole = one / size;
    axis->remainder = (uint16_t)(one % size);

    /* Long division, 16 bits at a time. */
    const uint32_t upper = (uint32_t)axis->remainder << 16;
    axis->reciprocal = (upper / size << 16) + (upper % size << 16) / size;
}

static void uv_limits_init(cby_uv_scale *scale, const cby_uv_config *config)
{
    const bool is_signed = config->is_signed || config->bits == 0;
    const int value_bits = (config->bits != 0 ? config->bits : 32) - (is_signed ? 1 : 0);
    scale->highest = value_bits < 31 ? INT32_MAX >> (31 - value_bits) : INT32_MAX;
    scale->lowest = is_signed ? -scale->highest - 1 : 0;
    if (scale->lowest < UV_LOWEST_OFFSET) {
        scale->lowest = UV_LOWEST_OFFSET;
    }
}

cby_status cby_uv_init(cby_uv_scale *scale, uint16_t w, uint16_t h, const cby_uv_config *config)
{
    if (scale == NULL || config == NULL || w == 0 || h == 0 || !uv_config_is_valid(config)) {
        return CBY_ERR_ARGUMENT;
    }
    uv_axis_init(&scale->u, w, config);
    uv_axis_init(&scale->v, h, config);
    uv_limits_init(scale, config);
    scale->fraction_bits = config->fraction_bits;
    scale->centers = config->centers != 0;
    scale->bottom_left = config->bottom_left != 0;
    scale->offset = config->offset;
    scale->mirror_offset = config->mirror_offset;
    return CBY_OK;
}

/* The value at a place given in half texels, which is below 2^17. Taking 15 bits of the reciprocal
 * keeps the product in 32; on pages up to 16384 the estimate is then at most one low. */
static uint32_t uv_value_at(const uv_axis *axis, uint32_t halves)
{
    const uint32_t estimate = halves * (axis->reciprocal >> 17) >> 15;
    return (halves * axis->whole + uv_exact_quotient(axis, halves, estimate) + 1) >> 1;
}

/* The values of `length` texels from `start`, in the order in which they are drawn. */
static bool uv_span(const cby_uv_scale *scale, const uv_axis *axis, uint32_t start, uint32_t length,
                    bool backwards, int32_t ends[2])
{
    const uint32_t inset = length != 0 ? scale->centers : 0;
    const uint32_t low = 2 * start + inset;
    const uint32_t high = 2 * (start + length) - inset;
    const bool falls = backwards && low != high;
    return high <= UINT32_MAX >> scale->fraction_bits &&
           uv_finish(scale, uv_value_at(axis, low), falls, &ends[backwards]) &&
           uv_finish(scale, uv_value_at(axis, high), falls, &ends[!backwards]);
}

/* A rotated region is drawn with u running down the quad and v across it. */
static void uv_fill_corners(const int32_t u[2], const int32_t v[2], bool rotated, cby_uv *out)
{
    out->corner[CBY_TOP_LEFT] = (cby_uv_point){u[0], v[0]};
    out->corner[rotated ? CBY_BOTTOM_LEFT : CBY_TOP_RIGHT] = (cby_uv_point){u[1], v[0]};
    out->corner[CBY_BOTTOM_RIGHT] = (cby_uv_point){u[1], v[1]};
    out->corner[rotated ? CBY_TOP_RIGHT : CBY_BOTTOM_LEFT] = (cby_uv_point){u[0], v[1]};
}

static bool uv_page_holds(const cby_uv_scale *scale, const cby_rect *rect)
{
    return scale->u.size != 0 && (uint32_t)rect->x + rect->w <= scale->u.size &&
           (uint32_t)rect->y + rect->h <= scale->v.size;
}

cby_status cby_uv_map(const cby_uv_scale *scale, const cby_region *region, uint8_t flip,
                      cby_uv *out)
{
    if (scale == NULL || region == NULL || out == NULL || flip > UV_FLIPS ||
        !uv_page_holds(scale, &region->rect)) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_rect *rect = &region->rect;
    const bool flip_x = (flip & CBY_FLIP_X) != 0;
    const bool flip_y = (flip & CBY_FLIP_Y) != 0;
    const bool leftwards = region->rotated ? !flip_y : flip_x;
    const bool upwards = region->rotated ? flip_x : flip_y;
    const uint32_t y = scale->bottom_left ? (uint32_t)scale->v.size - rect->y - rect->h : rect->y;

    int32_t u[2];
    int32_t v[2];
    if (!uv_span(scale, &scale->u, rect->x, rect->w, leftwards, u) ||
        !uv_span(scale, &scale->v, y, rect->h, upwards != scale->bottom_left, v)) {
        return CBY_ERR_RANGE;
    }
    uv_fill_corners(u, v, region->rotated != 0, out);
    return CBY_OK;
}

cby_status cby_uv_check_range(const cby_uv_scale *scale)
{
    if (scale == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_region page = {.rect = {0, 0, scale->u.size, scale->v.size}};
    cby_uv uv;
    const cby_status status = cby_uv_map(scale, &page, 0, &uv);
    return status != CBY_OK ? status : cby_uv_map(scale, &page, UV_FLIPS, &uv);
}
