#ifndef CUBBY_TEXEL_GUTTER_H
#define CUBBY_TEXEL_GUTTER_H

#include "plane.h"

bool cby__gutter_suits(const cby_gutter_kind *kind, const cby_format *format);

/* Around a rectangle that is not empty, and fits with its gutter. */
void cby__paint_gutter(const texel_plane *plane, cby_rect rect, unsigned gutter,
                       const cby_gutter_kind *kind);

#endif
