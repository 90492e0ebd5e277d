#include "picture.h"

#include "png_writer.h"

enum { ZOOM = 4 };

typedef struct {
    cby_image page;
    const cby_pool *pool;
} view;

static const cby_color free_space = {30, 32, 48, 255};
static const cby_color hatching = {42, 45, 66, 255};
static const cby_color cards[] = {{84, 96, 134, 255}, {74, 85, 120, 255}, {94, 107, 146, 255}};

static bool find_region(const cby_pool *pool, unsigned x, unsigned y, cby_region *region)
{
    uint32_t cursor = 0;
    while (cby_pool_walk(pool, &cursor, region) == CBY_NEW) {
        if (x - region->rect.x < region->rect.w && y - region->rect.y < region->rect.h) {
            return true;
        }
    }
    return false;
}

static bool is_on_border(cby_rect rect, unsigned x, unsigned y)
{
    const unsigned left = rect.x * (unsigned)ZOOM;
    const unsigned top = rect.y * (unsigned)ZOOM;
    return x == left || x + 1 == left + rect.w * (unsigned)ZOOM || y == top ||
           y + 1 == top + rect.h * (unsigned)ZOOM;
}

static cby_color pixel_at(const void *scene, unsigned x, unsigned y)
{
    const view *shown = scene;
    cby_region region;
    if (!find_region(shown->pool, x / ZOOM, y / ZOOM, &region)) {
        return (x + y) % 8 < 2 ? hatching : free_space;
    }
    if (is_on_border(region.rect, x, y)) {
        return free_space;
    }
    cby_color texel = {0};
    cby_image_read(&shown->page, (uint16_t)(x / ZOOM), (uint16_t)(y / ZOOM), &texel);
    return texel.a != 0 ? texel : cards[CBY_INDEX(region.handle) % 3];
}

bool picture_write(const char *path, const cby_surface *page, const cby_pool *pool)
{
    const view shown = {cby_surface_image(page), pool};
    return png_write(path, page->width * (unsigned)ZOOM, page->height * (unsigned)ZOOM, pixel_at,
                     &shown);
}
