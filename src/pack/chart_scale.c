/* The search for the charts' scale. */
#include "../core/arena.h"
#include "chart_report.h"
#include "sheet.h"

typedef struct chart_job chart_job;

struct chart_job {
    const cby_chart *charts;
    size_t count;
    cby_status (*pack)(chart_job *job); /* a pointer, so that only one way of packing is linked */
    const cby_pack_method *method;
    cby_pack_config config;
    cby_pack_item *items; /* placed as at the last scale that fitted */
    cby_pack_result packed;
    void *arena;
    size_t size;
};

/* Stands for the sum of the sides where one of them is too long for any page. */
#define SIDES_TOO_LONG UINT32_MAX

static uint32_t texels_for(uint32_t extent, uint32_t scale)
{
    return max_u32((uint32_t)(((uint64_t)extent * scale + UINT32_MAX) >> 32), 1);
}

/* Returns the sum of all sides. None shrinks as the scale grows, so equal sums mean equal sets. */
static uint32_t size_items(chart_job *job, uint32_t scale)
{
    uint32_t sides = 0;
    for (size_t i = 0; i < job->count; i++) {
        const uint32_t w = texels_for(chart_width(&job->charts[i]), scale);
        const uint32_t h = texels_for(chart_height(&job->charts[i]), scale);
        if (w > UINT16_MAX || h > UINT16_MAX) {
            return SIDES_TOO_LONG;
        }
        job->items[i].w = (uint16_t)w;
        job->items[i].h = (uint16_t)h;
        sides += w + h;
    }
    return sides;
}

/* Scale 1 is known to fit. Settles one bit at a time, from the top. */
static uint32_t largest_scale(chart_job *job)
{
    uint32_t fitted = size_items(job, 1);
    uint32_t refused = SIDES_TOO_LONG;
    uint32_t scale = 0;
    for (uint32_t bit = UINT32_C(1) << 31; bit != 0; bit >>= 1) {
        const uint32_t sides = size_items(job, scale | bit);
        if (sides == fitted || (sides != refused && job->pack(job) == CBY_OK)) {
            scale |= bit;
            fitted = sides;
        } else {
            refused = sides;
        }
    }
    return scale;
}

static bool are_sound_charts(const cby_chart *charts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const cby_chart *chart = &charts[i];
        if (chart->min.u > chart->max.u || chart->min.v > chart->max.v || chart->coverage > 10000) {
            return false;
        }
    }
    return true;
}

static size_t chart_arena_size(size_t packing, const cby_pack_config *config, size_t count)
{
    if (packing == 0 || config->width == 0 || config->height == 0 || config->partial ||
        config->stable) {
        return 0;
    }
    return arena_size((uint32_t)packing + ARENA_SLACK +
                      (uint32_t)count * (uint32_t)sizeof(cby_pack_item));
}

/* `packing` is the arena that job->pack needs. */
static cby_status pack_charts(chart_job *job, const cby_pack_config *config, size_t packing,
                              cby_chart_transform *table, cby_chart_result *result)
{
    cby_status status =
        arena_check(job->arena, job->size, chart_arena_size(packing, config, job->count));
    if (status != CBY_OK) {
        return status;
    }
    if (job->charts == NULL || table == NULL || result == NULL ||
        !are_sound_charts(job->charts, job->count)) {
        return CBY_ERR_ARGUMENT;
    }
    job->config = *config;
    job->config.effort =
        (uint16_t)(((config->effort != 0 ? config->effort : 100) + UINT32_C(3)) / 4);
    job->arena = arena_start(job->arena);
    job->items = take_scratch(&job->arena, job->count * sizeof(cby_pack_item));
    job->size = packing;
    size_items(job, 1);
    status = job->pack(job);
    if (status != CBY_OK) {
        return status;
    }
    const uint32_t scale = largest_scale(job);
    size_items(job, scale);
    for (size_t i = 0; i < job->count; i++) {
        table[i] = (cby_chart_transform){cby_pack_region(job->items[i]), job->charts[i].min, scale,
                                         config->width, config->height};
    }
    *result = cby__chart_report(job->charts, job->count, scale, &job->packed);
    return CBY_OK;
}

size_t cby_chart_pack_size(const cby_pack_config *config, size_t count)
{
    return chart_arena_size(cby_pack_size(config, count), config, count);
}

size_t cby_chart_pack_with_size(const cby_pack_method *method, const cby_pack_config *config,
                                size_t count)
{
    return chart_arena_size(cby_pack_with_size(method, config, count), config, count);
}

static cby_status pack_charts_best(chart_job *job)
{
    return cby_pack(job->items, job->count, &job->config, job->arena, job->size, &job->packed);
}

cby_status cby_chart_pack(const cby_chart *charts, size_t count, const cby_pack_config *config,
                          void *arena, size_t size, cby_chart_transform *table,
                          cby_chart_result *result)
{
    chart_job job = {charts, count, pack_charts_best, .arena = arena, .size = size};
    return pack_charts(&job, config, cby_pack_size(config, count), table, result);
}

static cby_status pack_charts_by_method(chart_job *job)
{
    return cby_pack_with(job->items, job->count, job->method, &job->config, job->arena, job->size,
                         &job->packed);
}

cby_status cby_chart_pack_with(const cby_chart *charts, size_t count, const cby_pack_method *method,
                               const cby_pack_config *config, void *arena, size_t size,
                               cby_chart_transform *table, cby_chart_result *result)
{
    chart_job job = {charts, count, pack_charts_by_method, method, .arena = arena, .size = size};
    return pack_charts(&job, config, cby_pack_with_size(method, config, count), table, result);
}
