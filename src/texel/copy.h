/* Filling and copying rectangles that are known to fit and not to be empty. */
#ifndef CUBBY_TEXEL_COPY_H
#define CUBBY_TEXEL_COPY_H

#include "plane.h"

void cby__fill(const texel_plane *plane, cby_rect rect, uint32_t value);

/* Between planes of one format. The two places must not overlap. */
void cby__move(const texel_move *move);

#endif
