/* Reading and writing 1 to SPAN_MAX texels in a line, as the values of their format. */
#ifndef CUBBY_TEXEL_SPAN_H
#define CUBBY_TEXEL_SPAN_H

#include "plane.h"

/* How much of a line to take next, with `left` texels to go. */
static inline unsigned span_length(unsigned left)
{
    return left < SPAN_MAX ? left : SPAN_MAX;
}

/* XOR with this turns a small texel's bit position into its shift. */
static inline unsigned small_texel_flip(const texel_plane *plane)
{
    return plane->format->high_first ? 8U - plane->bits : 0;
}

/* From (x, y) to the right, or down. */
void cby__read_span(const texel_plane *plane, unsigned x, unsigned y, bool down, uint32_t *values,
                    unsigned count);
void cby__write_span(const texel_plane *plane, unsigned x, unsigned y, const uint32_t *values,
                     unsigned count);

/* The same for texels that follow each other in memory, from `bit` bits into the byte at `offset`.
 * A `step` other than 0 reads texels that many bytes apart instead. */
void cby__read_run(const texel_plane *plane, size_t offset, unsigned bit, size_t step,
                   uint32_t *values, unsigned count);
void cby__write_run(const texel_plane *plane, size_t offset, unsigned bit, const uint32_t *values,
                    unsigned count);

#endif
