/* A skyline: the filled height of every column, kept as steps.
 *
 *          +-----+
 *     -----+     |    +------+       steps: (0, 2) (5, 3) (11, 1) (16, 2), then (23, any)
 *                +----+      |
 *     0    5     11   16     23
 *
 * Neighbours differ in height. Each placement adds at most one x, so n items need n + 2 steps. */
#ifndef CUBBY_PACK_OUTLINE_H
#define CUBBY_PACK_OUTLINE_H

#include "sheet.h"

typedef struct {
    uint16_t x, y;
} pack_step;

typedef struct {
    pack_step *steps;
    uint16_t count; /* without the closing step, whose x is the width */
} pack_outline;

enum { OUTLINE_SPARE_STEPS = 2 };

static inline pack_outline flat_outline(pack_step *steps, uint16_t width, uint16_t y)
{
    steps[0] = (pack_step){0, y};
    steps[1] = (pack_step){width, 0};
    return (pack_outline){steps, 1};
}

/* The highest column from the start of `step` up to x = `end`. */
static inline uint16_t highest_column(const pack_step *step, uint32_t end)
{
    uint16_t y = 0;
    for (; step->x < end; step++) {
        y = step->y > y ? step->y : y;
    }
    return y;
}

/* The step that column `x` lies in. */
size_t cby__outline_step_at(const pack_outline *outline, uint16_t x);

/* `to` has the room. */
void cby__outline_copy(pack_outline *to, const pack_outline *from);

/* Sets `w` columns from `x`, which lies in step `index`, to height `y`. */
void cby__outline_set(pack_outline *outline, size_t index, uint16_t x, uint16_t w, uint16_t y);

#endif
