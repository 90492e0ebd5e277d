/* One call of cby_dilate: its plan, and the coverage that it scans where there is no mask. */
#ifndef CUBBY_TEXEL_DILATE_JOB_H
#define CUBBY_TEXEL_DILATE_JOB_H

#include "cubby/dilate.h"

#include "plane.h"

typedef struct {
    const cby_dilate_config *config;
    texel_plane plane;
    uint32_t left, top, right, bottom; /* the image */
    uint32_t band_height, window_rows;
    uint32_t mask_stride;

    /* With no mask, a window's rows are scanned into one before anything can write them, since a
     * filled texel looks like any other. Its columns start at the image's first byte. */
    uint8_t *scanned;
    uint32_t scanned_stride, scanned_top, scanned_bottom;
    uint8_t alpha_byte, alpha_in_byte; /* where a texel has its alpha; the bits are 0 if not so */
} dilate_job;

static inline uint32_t alpha_bits(const cby_format *format)
{
    return format->indexed ? 0 : ((UINT32_C(1) << format->alpha.bits) - 1) << format->alpha.shift;
}

/* Checks all but the surface's `texels`, and fills in the job, except for `scanned`. */
cby_status cby__plan_dilation(const cby_surface *surface, const cby_dilate_config *config,
                              dilate_job *job);

/* Makes `scanned` hold rows `top` up to `bottom`, keeping those that it has. */
void cby__scan_rows(dilate_job *job, uint32_t top, uint32_t bottom);

#endif
