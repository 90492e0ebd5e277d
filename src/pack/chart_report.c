#include "chart_report.h"

#include <stdbool.h>

#include "wide.h"

/* A chart's density is the ratio of two lengths, kept apart so that no precision is lost. */
typedef struct {
    uint32_t in_uv, on_surface;
} chart_density;

/* In 16.16. */
static uint32_t ratio_of(uint64_t above, uint64_t below)
{
    for (; (above | below) >> 47 != 0; above >>= 1) {
        below >>= 1;
    }
    return below != 0 ? cby__wide_quotient(above << 16, below) : UINT32_MAX;
}

static uint16_t resolution_lost(const cby_chart *charts, size_t count, uint32_t scale,
                                const cby_pack_result *packed)
{
    /* Lengths keep 8 fraction bits. The boxes fit the pages, so neither sum overflows. */
    const uint64_t room = (uint64_t)packed->width * packed->height * packed->pages << 16;
    uint64_t boxes = 0;
    for (size_t i = 0; i < count; i++) {
        boxes += ((uint64_t)chart_width(&charts[i]) * scale >> 24) *
                 ((uint64_t)chart_height(&charts[i]) * scale >> 24);
    }
    const uint32_t kept = ratio_of(cby__wide_root(boxes), cby__wide_root(room));
    return (uint16_t)(10000 - ((kept * 10000 + 0x8000) >> 16));
}

static chart_density density_of(const cby_chart *chart)
{
    const uint64_t box = (uint64_t)chart_width(chart) * chart_height(chart);
    const uint32_t share = ratio_of(chart->coverage != 0 ? chart->coverage : 10000, 10000);
    const uint64_t covered = (box >> 16) * share + ((box & UINT16_MAX) * share >> 16);
    return (chart_density){cby__wide_root(covered),
                           cby__wide_root((uint64_t)chart->surface_area << 32)};
}

static bool is_denser(chart_density a, chart_density b)
{
    return (uint64_t)a.in_uv * b.on_surface > (uint64_t)b.in_uv * a.on_surface;
}

static uint32_t density_spread(const cby_chart *charts, size_t count)
{
    chart_density most = {0};
    chart_density least = {0};
    for (size_t i = 0; i < count; i++) {
        if (charts[i].surface_area != 0) {
            const chart_density density = density_of(&charts[i]);
            most = most.on_surface == 0 || is_denser(density, most) ? density : most;
            least = least.on_surface == 0 || is_denser(least, density) ? density : least;
        }
    }
    if (most.in_uv == 0) {
        return 0;
    }
    return ratio_of((uint64_t)most.in_uv * least.on_surface,
                    (uint64_t)least.in_uv * most.on_surface);
}

cby_chart_result cby__chart_report(const cby_chart *charts, size_t count, uint32_t scale,
                                   const cby_pack_result *packed)
{
    return (cby_chart_result){*packed, scale, resolution_lost(charts, count, scale, packed),
                              density_spread(charts, count)};
}

static bool regions_collide(const cby_region *a, const cby_region *b, uint32_t apart)
{
    return a->page == b->page && a->rect.x < apart + b->rect.x + b->rect.w &&
           b->rect.x < apart + a->rect.x + a->rect.w && a->rect.y < apart + b->rect.y + b->rect.h &&
           b->rect.y < apart + a->rect.y + a->rect.h;
}

cby_status cby_chart_find_overlaps(const cby_chart_transform *table, size_t count, uint8_t gutter,
                                   cby_chart_overlaps *out)
{
    if (table == NULL || out == NULL || count > CBY_MAX_ITEMS) {
        return CBY_ERR_ARGUMENT;
    }
    *out = (cby_chart_overlaps){0};
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            if (regions_collide(&table[a].region, &table[b].region, 2U * gutter) &&
                out->pairs++ == 0) {
                out->first = (uint16_t)a;
                out->second = (uint16_t)b;
            }
        }
    }
    return CBY_OK;
}
