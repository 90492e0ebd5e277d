#include "stairs.h"

#include "heap.h"

#include "../../src/core/integer.h"

#include <string.h>

/* For each height, the width of the widest cell that ends there; 0 if none does. */
static uint16_t *cell_corners(const bake *b, size_t page)
{
    const cby_pack_config *pack = &b->settings.pack;
    uint16_t *widths = allocate(b->page_size.h + 1U, sizeof *widths);
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        if (s->region.page == page) {
            const extent size = s->region.rotated ? (extent){s->shape.h, s->shape.w} : s->shape;
            const uint32_t right = (uint32_t)s->region.rect.x + size.w + pack->gutter;
            const uint32_t bottom = (uint32_t)s->region.rect.y + size.h + pack->gutter;
            uint16_t *width = &widths[min_u32(round_up(bottom, pack->align_y), b->page_size.h)];
            *width =
                (uint16_t)max_u32(*width, min_u32(round_up(right, pack->align_x), b->page_size.w));
        }
    }
    return widths;
}

/* The exact staircase, from the top down: the corners that no other covers. */
static size_t outer_corners(const uint16_t *widths, uint16_t height, extent *corners)
{
    extent *first = corners + height;
    uint16_t widest = 0;
    for (uint16_t y = height; y > 0; y--) {
        if (widths[y] > widest) {
            widest = widths[y];
            *--first = (extent){widest, y};
        }
    }
    const size_t count = (size_t)(corners + height - first);
    memmove(corners, first, count * sizeof *corners);
    return count;
}

/* The area that is lost when step i takes in the next one. */
static uint32_t cost_of_joining(const extent *corners, size_t i)
{
    return (uint32_t)(corners[i].w - corners[i + 1].w) *
           (uint32_t)(corners[i + 1].h - corners[i].h);
}

static void join_cheapest(extent *corners, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        best = cost_of_joining(corners, i) < cost_of_joining(corners, best) ? i : best;
    }
    corners[best + 1].w = corners[best].w;
    memmove(&corners[best], &corners[best + 1], (count - best - 1) * sizeof *corners);
}

void find_stairs(const bake *b, size_t page, extent *steps, size_t step_count)
{
    uint16_t *widths = cell_corners(b, page);
    extent *corners = allocate(b->page_size.h, sizeof *corners);
    size_t count = outer_corners(widths, b->page_size.h, corners);
    for (; count > step_count; count--) {
        join_cheapest(corners, count);
    }
    for (size_t i = 0; i < step_count; i++) {
        steps[i] = i < count || i == 0 ? corners[i] : steps[i - 1];
    }
    release(widths);
    release(corners);
}
