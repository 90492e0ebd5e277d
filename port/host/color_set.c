#include "color_set.h"

#include "heap.h"

#include <stdlib.h>

static uint32_t rank_of(const cby_color *c)
{
    return (uint32_t)c->a << 24 | (uint32_t)c->r << 16 | (uint32_t)c->g << 8 | c->b;
}

static int by_rank(const void *a, const void *b)
{
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

const cby_color *color_set_find(const color_set *set, cby_color color)
{
    return set->sorted == 0 ? NULL
                            : bsearch(&color, set->colors, set->sorted, sizeof color, by_rank);
}

void color_set_sort(color_set *set)
{
    if (set->count == 0) {
        return;
    }
    qsort(set->colors, set->count, sizeof *set->colors, by_rank);
    set->sorted = 1;
    for (size_t i = 1; i < set->count; i++) {
        if (by_rank(&set->colors[set->sorted - 1], &set->colors[i]) != 0) {
            set->colors[set->sorted++] = set->colors[i];
        }
    }
    set->count = set->sorted;
}

void color_set_add(color_set *set, cby_color color)
{
    if (color_set_find(set, color) == NULL) {
        set->colors = with_room(set->colors, set->count + 1, sizeof color);
        set->colors[set->count++] = color;
        if (set->count > 2 * set->sorted) {
            color_set_sort(set);
        }
    }
}
