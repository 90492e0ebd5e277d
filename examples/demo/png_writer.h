/* Writes a PNG with no compression, and so with no library. */
#ifndef DEMO_PNG_WRITER_H
#define DEMO_PNG_WRITER_H

#include "cubby.h"

#include <stdbool.h>

typedef cby_color pixel_fn(const void *scene, unsigned x, unsigned y);

/* `w` is at most 21,844. On failure errno says why. */
bool png_write(const char *path, unsigned w, unsigned h, pixel_fn *pixel_at, const void *scene);

#endif
