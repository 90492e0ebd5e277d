#include "outline.h"

void cby__outline_copy(pack_outline *to, const pack_outline *from)
{
    to->count = from->count;
    for (size_t i = 0; i <= from->count; i++) {
        to->steps[i] = from->steps[i];
    }
}

size_t cby__outline_step_at(const pack_outline *outline, uint16_t x)
{
    size_t low = 0;
    size_t high = outline->count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (outline->steps[middle].x <= x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Moves the steps from `from` on, so that they begin at `to`. */
static void shift_steps(pack_outline *outline, size_t from, size_t to)
{
    pack_step *steps = outline->steps;
    const size_t moved = (size_t)outline->count + 1 - from;
    if (to < from) {
        for (size_t i = 0; i < moved; i++) {
            steps[to + i] = steps[from + i];
        }
    } else if (to > from) {
        for (size_t i = moved; i-- > 0;) {
            steps[to + i] = steps[from + i];
        }
    }
    outline->count = (uint16_t)(to + moved - 1);
}

void cby__outline_set(pack_outline *outline, size_t index, uint16_t x, uint16_t w, uint16_t y)
{
    pack_step *steps = outline->steps;
    const uint16_t end = (uint16_t)(x + w);
    size_t after = index + 1;
    while (steps[after].x < end) {
        after++;
    }
    const uint16_t last_y = steps[after - 1].y;
    const bool splits_last = steps[after].x > end && last_y != y;
    if (steps[after].x == end && after < outline->count && steps[after].y == y) {
        after++;
    }
    const size_t first = steps[index].x < x ? index + 1 : index;
    const bool starts_step = first == 0 || steps[first - 1].y != y;

    shift_steps(outline, after, first + starts_step + splits_last);
    if (starts_step) {
        steps[first] = (pack_step){x, y};
    }
    if (splits_last) {
        steps[first + starts_step] = (pack_step){end, last_y};
    }
}
