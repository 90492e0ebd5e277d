/* Cuts the image into bands and tiles, and feeds each window its coverage. See dilation.h. */
#include "../core/arena.h"
#include "../core/integer.h"
#include "dilate_job.h"
#include "dilation.h"

static size_t scratch_needed(const dilate_job *job)
{
    return arena_size(ARENA_SLACK + (job->window_rows + 2) * (uint32_t)sizeof(window_row) +
                      job->window_rows * job->scanned_stride);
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
    job->scanned = (uint8_t *)(scratch + job->window_rows + 2);

    for (uint32_t y = job->top; y < job->bottom; y += job->band_height) {
        const uint32_t top = y - min_u32(radius, y - job->top);
        const uint32_t bottom = min_u32(y + job->band_height + radius, job->bottom);
        window.y = (unsigned)top;
        window.row_count = (unsigned)(bottom - top);
        window.core_top = (unsigned)(y - top);
        window.core_bottom = (unsigned)(min_u32(y + job->band_height, bottom) - top);
        if (job->config->mask == NULL) {
            cby__scan_rows(job, top, bottom);
        }
        dilate_band(job, &window);
    }
}

size_t cby_dilate_size(const cby_surface *surface, const cby_dilate_config *config)
{
    dilate_job job;
    return cby__plan_dilation(surface, config, &job) == CBY_OK ? scratch_needed(&job) : 0;
}

cby_status cby_dilate(const cby_surface *surface, const cby_dilate_config *config, void *scratch,
                      size_t size)
{
    dilate_job job;
    cby_status status = cby__open_surface(surface, &job.plane);
    if (status == CBY_OK) {
        status = cby__plan_dilation(surface, config, &job);
    }
    if (status == CBY_OK) {
        status = arena_check(scratch, size, scratch_needed(&job));
    }
    if (status == CBY_OK) {
        dilate_bands(&job, arena_start(scratch));
    }
    return status;
}
