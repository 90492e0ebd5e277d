/* The staircase of a stored pool: a few rectangles from a page's top left corner that cover all
 * that was baked there, and as little else as they can. */
#ifndef HOST_STAIRS_H
#define HOST_STAIRS_H

#include "bake.h"

/* Fills `steps`, each no wider and no shorter than the one before. */
void find_stairs(const bake *b, size_t page, extent *steps, size_t step_count);

#endif
