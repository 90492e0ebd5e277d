/* Cuts the image into bands and tiles, and feeds each window its coverage. See dilation.h. */
#include "cubby/dilate.h"

#include "../core/arena.h"
#include "../core/integer.h"
#include "color.h"
#include "dilation.h"
#include "span.h"

enum {
    DEFAULT_CACHE = 4096,
    MOST_WINDOW_ROWS = 82,
    FEWEST_CORE_ROWS = 8
};

typedef struct {
    const cby_dilate_config *config;
    texel_plane plane;
    uint32_t left, top, right, bottom; /* the image */
    uint32_t band_height, window_rows;
    uint32_t mask_stride;

    /* With no mask, the window's rows are scanned into one before anything can write them, since a
     * texel that has been filled looks like any other. Its columns start at the image's first byte.
     */
    uint8_t *scanned;
    uint32_t scanned_stride, scanned_top, scanned_bottom;
    uint8_t alpha_byte, alpha_in_byte; /* where a texel has its alpha; the bits are 0 if not so */
} dilate_job;

static uint32_t alpha_bits(const cby_format *format)
{
    return format->indexed ? 0 : ((UINT32_C(1) << format->alpha.bits) - 1) << format->alpha.shift;
}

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

static cby_status plan_dilation(const cby_surface *surface, const cby_dilate_config *config,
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
    return check_dilate_format(&job->plane, config);
}

static size_t scratch_needed(const dilate_job *job)
{
    return arena_size(ARENA_SLACK + (job->window_rows + 2) * (uint32_t)sizeof(window_row) +
                      job->window_rows * job->scanned_stride);
}

/* A bit for each filled texel of a span. */
static uint32_t scan_span(const dilate_job *job, unsigned x, unsigned y, unsigned count)
{
    const cby_format *format = job->plane.format;
    const uint32_t empty = job->config->use_key ? job->config->key : 0;
    uint32_t telling = job->config->use_key ? UINT32_MAX : alpha_bits(format);
    uint32_t values[SPAN_MAX];
    cby__read_span(&job->plane, x, y, false, values, count);
    if (telling == 0) {
        cby__decode(format, values, count);
        telling = COLOR_ALPHA;
    }
    uint32_t bits = 0;
    while (count-- != 0) {
        bits = bits * 2 + ((values[count] & telling) != empty);
    }
    return bits;
}

/* The same, much faster, where alpha lies within one byte of each texel. */
static uint32_t scan_alpha_bytes(const dilate_job *job, unsigned x, unsigned y, unsigned count)
{
    const uint8_t *first = job->plane.bytes + linear_offset(&job->plane, x, y) + job->alpha_byte;
    const size_t size = job->plane.bits / 8U;
    const unsigned telling = job->alpha_in_byte;
    uint32_t bits = 0;
    for (size_t at = count * size; at != 0;) {
        at -= size;
        bits = bits * 2 + ((first[at] & telling) != 0);
    }
    return bits;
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

static void scan_row(const dilate_job *job, uint32_t y, uint8_t *out)
{
    for (uint32_t start = job->left / 8 * 8; start < job->right; start += SPAN_MAX) {
        const uint32_t x = max_u32(start, job->left);
        const uint32_t end = min_u32(start + SPAN_MAX, job->right);
        uint32_t bits = (job->alpha_in_byte != 0 ? scan_alpha_bytes : scan_span)(
                            job, (unsigned)x, (unsigned)y, (unsigned)(end - x))
                        << (x - start);
        for (uint32_t done = start; done < end; done += 8, bits >>= 8) {
            *out++ = (uint8_t)bits;
        }
    }
}

/* Makes `scanned` hold rows `top` up to `bottom`, keeping those that it has. */
static void scan_rows(dilate_job *job, uint32_t top, uint32_t bottom)
{
    const size_t stride = (size_t)job->scanned_stride;
    const size_t dropped = (size_t)(top - job->scanned_top) * stride;
    const size_t kept = (size_t)(job->scanned_bottom - top) * stride;
    for (size_t i = 0; i < kept; i++) {
        job->scanned[i] = job->scanned[dropped + i];
    }
    for (uint32_t y = job->scanned_bottom; y < bottom; y++) {
        scan_row(job, y, job->scanned + (size_t)(y - top) * stride);
    }
    job->scanned_top = top;
    job->scanned_bottom = bottom;
}

/* Bits `first` up to `end`, where first < end <= 64. */
static uint64_t bits_between(uint32_t first, uint32_t end)
{
    return UINT64_MAX << first & UINT64_MAX >> (64 - end);
}

static inline uint64_t load_mask_bytes(const uint8_t *in, size_t count)
{
    if (count >= 8) { /* spelt out, so that compilers make it one load where they may */
        return (uint64_t)in[0] | (uint64_t)in[1] << 8 | (uint64_t)in[2] << 16 |
               (uint64_t)in[3] << 24 | (uint64_t)in[4] << 32 | (uint64_t)in[5] << 40 |
               (uint64_t)in[6] << 48 | (uint64_t)in[7] << 56;
    }
    uint64_t bits = 0;
    while (count-- != 0) {
        bits = bits << 8 | in[count];
    }
    return bits;
}

/* Says whether there can be work: something filled, and something empty. */
static bool load_window(const dilate_job *job, const dilate_window *window)
{
    const uint8_t *mask = job->config->mask;
    const size_t stride = (size_t)(mask != NULL ? job->mask_stride : job->scanned_stride);
    const size_t byte_count = (size_t)((job->right + 7) / 8 - window->x / 8);
    const uint64_t inside = window->inside;
    const uint8_t *in = mask != NULL ? mask + window->y * stride + window->x / 8
                                     : job->scanned + (window->x / 8 - job->left / 8);
    window_row *row = window->rows;
    uint64_t any = 0;
    uint64_t all = inside;
    row[-1] = row[window->row_count] = (window_row){0, 0, 0};
    for (size_t at = 0, end = window->row_count * stride; at != end; at += stride) {
        const uint64_t bits = load_mask_bytes(in + at, byte_count) & inside;
        *row++ = (window_row){bits, 0, 0};
        any |= bits;
        all &= bits;
    }
    return any != 0 && (~all & window->core) != 0;
}

static void store_grown_mask(const dilate_job *job, const dilate_window *window)
{
    for (unsigned y = window->core_top; y < window->core_bottom; y++) {
        uint8_t *out =
            job->config->grown_mask + (size_t)((window->y + y) * job->mask_stride + window->x / 8);
        uint64_t bits = window->rows[y].p | window->rows[y].q;
        for (uint64_t core = window->core; core != 0; core >>= 8, bits >>= 8, out++) {
            *out = (uint8_t)(*out ^ ((*out ^ bits) & core));
        }
    }
}

/* Windows start on a byte of the mask. At the image's sides they need no halo. */
static void dilate_band(const dilate_job *job, dilate_window *window)
{
    const uint32_t halo = round_up(window->radius, 4);
    uint32_t x = job->left / 8 * 8;
    for (uint32_t done = job->left; done < job->right; x += 64 - 2 * halo) {
        const uint32_t end = min_u32(x + 64, job->right);
        const uint32_t core_end = end == job->right ? end : end - halo;
        window->x = (unsigned)x;
        window->texels = job->plane.writable + linear_offset(&job->plane, window->x, window->y);
        window->inside = bits_between(max_u32(x, job->left) - x, end - x);
        window->core = bits_between(done - x, core_end - x);
        if (load_window(job, window)) {
            cby__dilate_window(window);
        }
        if (job->config->grown_mask != NULL) {
            store_grown_mask(job, window);
        }
        done = core_end;
    }
}

static void dilate_bands(dilate_job *job, window_row *scratch)
{
    const unsigned radius = job->config->radius;
    dilate_window window = {.rows = scratch + 1,
                            .radius = radius,
                            .plane = &job->plane,
                            .stride = (size_t)job->plane.stride};
    cby__choose_copier(&window, job->config->keep_alpha ? alpha_bits(job->plane.format) : 0);
    find_alpha_byte(job);
    job->scanned = (uint8_t *)(scratch + job->window_rows + 2);

    for (uint32_t y = job->top; y < job->bottom; y += job->band_height) {
        const uint32_t top = y - min_u32(radius, y - job->top);
        const uint32_t bottom = min_u32(y + job->band_height + radius, job->bottom);
        window.y = (unsigned)top;
        window.row_count = (unsigned)(bottom - top);
        window.core_top = (unsigned)(y - top);
        window.core_bottom = (unsigned)(min_u32(y + job->band_height, bottom) - top);
        if (job->config->mask == NULL) {
            scan_rows(job, top, bottom);
        }
        dilate_band(job, &window);
    }
}

size_t cby_dilate_size(const cby_surface *surface, const cby_dilate_config *config)
{
    dilate_job job;
    return plan_dilation(surface, config, &job) == CBY_OK ? scratch_needed(&job) : 0;
}

cby_status cby_dilate(const cby_surface *surface, const cby_dilate_config *config, void *scratch,
                      size_t size)
{
    dilate_job job;
    cby_status status = cby__open_surface(surface, &job.plane);
    if (status == CBY_OK) {
        status = plan_dilation(surface, config, &job);
    }
    if (status == CBY_OK) {
        status = arena_check(scratch, size, scratch_needed(&job));
    }
    if (status == CBY_OK) {
        dilate_bands(&job, arena_start(scratch));
    }
    return status;
}
