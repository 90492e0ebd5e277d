/* Coverage from the texels themselves: from their alpha, or from a colour key. */
#include "../core/integer.h"
#include "color.h"
#include "dilate_job.h"
#include "span.h"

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

void cby__scan_rows(dilate_job *job, uint32_t top, uint32_t bottom)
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
