#ifndef DEMO_PICTURE_H
#define DEMO_PICTURE_H

#include "cubby.h"

#include <stdbool.h>

/* Writes a PNG of a page, magnified: each live region on a card, and free space dark.
 * On failure errno says why. */
bool picture_write(const char *path, const cby_surface *page, const cby_pool *pool);

#endif
