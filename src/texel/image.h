/* Reading an image in its own coordinates, as values or as colours. */
#ifndef CUBBY_TEXEL_IMAGE_H
#define CUBBY_TEXEL_IMAGE_H

#include "span.h"

typedef struct {
    const cby_image *image;
    texel_plane plane;
} image_reader;

static inline void read_image_values(const image_reader *reader, unsigned x, unsigned y, bool down,
                                     uint32_t *values, unsigned count)
{
    cby__read_span(&reader->plane, reader->image->left + x, reader->image->top + y, down, values,
                   count);
}

/* In place. Indices must have passed cby__check_colors(). */
void cby__values_to_colors(const image_reader *reader, uint32_t *values, unsigned count);

/* CBY_ERR_RANGE if an indexed image holds `limit` or more. Reads it only if it could. */
cby_status cby__check_indices(const image_reader *reader, unsigned limit);

/* Whether every texel has a colour. */
cby_status cby__check_colors(const image_reader *reader);

/* Reads a span of the image as it is after at least one halving: the mean colours of squares that
 * are 2^halvings a side, cut to the image. */
void cby__read_means(const image_reader *reader, const cby_blit_config *config, unsigned x,
                     unsigned y, bool down, uint32_t *colors, unsigned count);

#endif
