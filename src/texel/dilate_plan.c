/* Checking a dilation, and choosing the size of its tiles. */
#include "../core/integer.h"
#include "color.h"
#include "dilate_job.h"

enum { DEFAULT_CACHE = 4096, MOST_WINDOW_ROWS = 82, FEWEST_CORE_ROWS = 8 };

static cby_status check_dilate_format(const texel_plane *plane, const cby_dilate_config *config)
{
    const cby_format *format = plane->format;
    const bool has_field = alpha_bits(format) != 0;
    const bool has_alpha = has_field || (!format->indexed && format->decode != NULL);
    const bool reads_texels = config->mask == NULL;
    if (plane->layout != NULL || (config->keep_alpha && !has_field) ||
        (reads_texels && !config->use_key && !has_alpha)) {
        return CBY_ERR_FORMAT;
    }
    return reads_texels && config->use_key && config->key > largest_value(plane->bits)
               ? CBY_ERR_RANGE
               : CBY_OK;
}

static bool masks_work(const dilate_job *job, const cby_surface *surface)
{
    const uintptr_t mask = (uintptr_t)job->config->mask;
    const uintptr_t grown = (uintptr_t)job->config->grown_mask;
    const uintptr_t apart = mask < grown ? grown - mask : mask - grown;
    if (mask == 0 && grown == 0) {
        return true;
    }
    const cby_surface shape = {.stride = job->mask_stride,
                               .width = surface->width,
                               .height = surface->height,
                               .format = CBY_FORMAT_A1};
    texel_plane plane;
    return cby__measure_surface(&shape, &plane) == CBY_OK &&
           (mask == 0 || grown == 0 || apart >= plane.stride * plane.rows);
}

/* A taller window repeats less of its halo, but drives more of itself out of the cache. Scanned
 * rows are as wide as the image, so there are few. */
static void choose_band_height(dilate_job *job)
{
    const cby_dilate_config *config = job->config;
    const uint32_t halo = 2U * config->radius;
    const uint32_t cache = config->cache_size != 0 ? config->cache_size : DEFAULT_CACHE;
    const uint32_t rows_per_4_kb = 3 * halo + 14;
    uint32_t rows = min_u32(min_u32(cache, UINT16_MAX) * rows_per_4_kb / 4096, MOST_WINDOW_ROWS);
    if (config->mask == NULL) {
        rows = min_u32(rows, 2 * halo);
    }
    job->band_height = max_u32(rows, halo + FEWEST_CORE_ROWS) - halo;
    job->window_rows = min_u32(job->band_height + halo, job->bottom - job->top);
}

static void find_alpha_byte(dilate_job *job)
{
    const cby_format *format = job->plane.format;
    const unsigned byte = format->alpha.shift / 8U;
    const uint32_t field = alpha_bits(format) >> 8 * byte;
    job->alpha_byte = (uint8_t)(format->high_first ? format->bits / 8U - 1 - byte : byte);
    job->alpha_in_byte =
        (uint8_t)(format->bits >= 8 && field <= 0xFF && !job->config->use_key ? field : 0);
}

cby_status cby__plan_dilation(const cby_surface *surface, const cby_dilate_config *config,
                              dilate_job *job)
{
    const cby_status status =
        config != NULL ? cby__measure_surface(surface, &job->plane) : CBY_ERR_ARGUMENT;
    if (status != CBY_OK) {
        return status;
    }
    cby_rect rect = config->rect;
    if ((rect.x | rect.y | rect.w | rect.h) == 0) {
        rect = (cby_rect){0, 0, surface->width, surface->height};
    }
    if (rect_is_empty(rect)) {
        rect = (cby_rect){0, 0, 0, 0};
    }
    job->config = config;
    job->left = rect.x;
    job->top = rect.y;
    job->right = job->left + rect.w;
    job->bottom = job->top + rect.h;
    job->mask_stride =
        config->mask_stride != 0 ? config->mask_stride : ((uint32_t)surface->width + 7) / 8;
    job->scanned_stride = config->mask != NULL ? 0 : (job->right + 7) / 8 - job->left / 8;
    job->scanned_top = job->scanned_bottom = job->top;
    if (config->radius > CBY_MAX_DILATE_RADIUS ||
        !texel_rect_fits(rect, 0, surface->width, surface->height) || !masks_work(job, surface)) {
        return CBY_ERR_ARGUMENT;
    }
    choose_band_height(job);
    find_alpha_byte(job);
    return check_dilate_format(&job->plane, config);
}
