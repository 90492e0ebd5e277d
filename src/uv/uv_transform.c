/* The mapping for meshes, as an affine transform. */
#include "../core/rect.h"
#include "uv_scale.h"

#define MESH_ONE INT32_C(65536)

/* One coordinate of a transform: origin + s * along_s + t * along_t, in texels. */
typedef struct {
    int32_t origin, along_s, along_t;
} uv_line;

static uv_line line_of_u(const cby_uv_transform *transform)
{
    return (uv_line){transform->origin.u, transform->s_axis.u, transform->t_axis.u};
}

static uv_line line_of_v(const cby_uv_transform *transform)
{
    return (uv_line){transform->origin.v, transform->s_axis.v, transform->t_axis.v};
}

static cby_uv_transform transform_of_lines(uv_line u, uv_line v)
{
    return (cby_uv_transform){{u.origin, v.origin}, {u.along_s, v.along_s}, {u.along_t, v.along_t}};
}

/* The same line, measured back from `edge`. */
static uv_line line_from_edge(uv_line line, int32_t edge)
{
    return (uv_line){edge - line.origin, -line.along_s, -line.along_t};
}

/* The same line, for a t that starts at its other end. */
static uv_line line_with_t_reversed(uv_line line)
{
    return (uv_line){line.origin + line.along_t, line.along_s, -line.along_t};
}

static bool line_is_within(uv_line line, uint16_t size)
{
    const int64_t origin = line.origin;
    const int64_t corners[] = {origin, origin + line.along_s, origin + line.along_t,
                               origin + line.along_s + line.along_t};
    for (size_t i = 0; i < 4; i++) {
        if (corners[i] < 0 || corners[i] > size) {
            return false;
        }
    }
    return true;
}

/* From lines in the texels of an image to the transform onto the region that holds it. */
static cby_uv_transform transform_into_region(uv_line x, uv_line y, const cby_region *region)
{
    uv_line u = region->rotated ? line_from_edge(y, region->rect.w) : x;
    uv_line v = region->rotated ? x : y;
    u.origin += region->rect.x;
    v.origin += region->rect.y;
    return transform_of_lines(u, v);
}

cby_status cby_uv_transform_init(cby_uv_transform *transform, const cby_region *region,
                                 uint8_t flip)
{
    if (transform == NULL || region == NULL || flip > UV_FLIPS) {
        return CBY_ERR_ARGUMENT;
    }
    const uv_line x = {.along_s = upright_w(region)};
    const uv_line y = {.along_t = upright_h(region)};
    *transform =
        transform_into_region(flip & CBY_FLIP_X ? line_from_edge(x, x.along_s) : x,
                              flip & CBY_FLIP_Y ? line_from_edge(y, y.along_t) : y, region);
    return CBY_OK;
}

static bool transform_is_within(const cby_uv_transform *transform, uint16_t w, uint16_t h)
{
    return line_is_within(line_of_u(transform), w) && line_is_within(line_of_v(transform), h);
}

cby_status cby_uv_transform_nest(cby_uv_transform *transform, const cby_region *outer)
{
    if (transform == NULL || outer == NULL ||
        !transform_is_within(transform, upright_w(outer), upright_h(outer))) {
        return CBY_ERR_ARGUMENT;
    }
    *transform = transform_into_region(line_of_u(transform), line_of_v(transform), outer);
    return CBY_OK;
}

/* How far the point `at` along `length` texels lies from their start, in 16.16 texels modulo 2^32.
 * Between centres the way is one texel shorter, and starts half a texel in. */
static uint32_t distance_along(int32_t length, int32_t at, bool centers)
{
    const int32_t inset = centers && length != 0 ? MESH_ONE / 2 - at : 0;
    return (uint32_t)length * (uint32_t)at + (uint32_t)(length < 0 ? -inset : inset);
}

static bool line_value_at(const cby_uv_scale *scale, const uv_axis *axis, uv_line line,
                          cby_uv_point at, int32_t *out)
{
    const uint32_t place = ((uint32_t)line.origin << 16) +
                           distance_along(line.along_s, at.u, scale->centers) +
                           distance_along(line.along_t, at.v, scale->centers);
    const uint32_t estimate = (uint32_t)((uint64_t)place * axis->reciprocal >> 32);
    const uint64_t value =
        ((uint64_t)place * axis->whole + uv_exact_quotient(axis, place, estimate) + MESH_ONE / 2) >>
        16;
    /* The offset is for axes that fall from the image's top left, wherever t starts. */
    const int32_t rise = line.along_s + (scale->bottom_left ? -line.along_t : line.along_t);
    return value <= INT32_MAX && uv_finish(scale, (uint32_t)value, rise < -scale->centers, out);
}

static cby_status map_mesh_point(const cby_uv_scale *scale, const uv_line lines[2], cby_uv_point at,
                                 cby_uv_point *out)
{
    if (at.u < 0 || at.u > MESH_ONE || at.v < 0 || at.v > MESH_ONE) {
        return CBY_ERR_ARGUMENT;
    }
    const bool fits = line_value_at(scale, &scale->u, lines[0], at, &out->u) &&
                      line_value_at(scale, &scale->v, lines[1], at, &out->v);
    return fits ? CBY_OK : CBY_ERR_RANGE;
}

cby_status cby_uv_transform_apply(const cby_uv_transform *transform, const cby_uv_scale *scale,
                                  const cby_uv_point *mesh, size_t count, cby_uv_point *out)
{
    if (transform == NULL || scale == NULL || mesh == NULL || out == NULL || scale->u.size == 0 ||
        !transform_is_within(transform, scale->u.size, scale->v.size)) {
        return CBY_ERR_ARGUMENT;
    }
    uv_line lines[2] = {line_of_u(transform), line_of_v(transform)};
    if (scale->bottom_left) {
        lines[0] = line_with_t_reversed(lines[0]);
        lines[1] = line_with_t_reversed(line_from_edge(lines[1], scale->v.size));
    }
    for (size_t i = 0; i < count; i++) {
        cby_uv_point trial;
        const cby_status status = map_mesh_point(scale, lines, mesh[i], &trial);
        if (status != CBY_OK) {
            return status;
        }
    }
    for (size_t i = 0; i < count; i++) {
        (void)map_mesh_point(scale, lines, mesh[i], &out[i]);
    }
    return CBY_OK;
}
