#include "picture.h"

#include <stdio.h>

enum {
    ZOOM = 4, /* also keeps each row a multiple of four bytes, as BMP wants */
    FILE_HEADER_SIZE = 14,
    INFO_HEADER_SIZE = 40
};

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

static cby_color pixel_at(const cby_image *page, const cby_pool *pool, unsigned x, unsigned y)
{
    cby_region region;
    if (!find_region(pool, x / ZOOM, y / ZOOM, &region)) {
        return (x + y) % 8 < 2 ? hatching : free_space;
    }
    const unsigned right = x - (unsigned)region.rect.x * ZOOM + 1;
    const unsigned down = y - (unsigned)region.rect.y * ZOOM + 1;
    if (right % (region.rect.w * (unsigned)ZOOM) <= 1 ||
        down % (region.rect.h * (unsigned)ZOOM) <= 1) {
        return free_space;
    }
    cby_color texel = {0};
    cby_image_read(page, (uint16_t)(x / ZOOM), (uint16_t)(y / ZOOM), &texel);
    return texel.a != 0 ? texel : cards[CBY_INDEX(region.handle) % 3];
}

static void put_word(FILE *file, uint32_t word)
{
    for (int shift = 0; shift < 32; shift += 8) {
        fputc((uint8_t)(word >> shift), file);
    }
}

static void put_headers(FILE *file, uint32_t w, uint32_t h)
{
    const uint32_t start = FILE_HEADER_SIZE + INFO_HEADER_SIZE;
    const uint32_t planes_and_bits = 1 | UINT32_C(24) << 16;
    const uint32_t words[13] = {start + w * h * 3, 0, start, INFO_HEADER_SIZE, w, h,
                                planes_and_bits};
    fputs("BM", file);
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        put_word(file, words[i]);
    }
}

bool picture_write(const char *path, const cby_surface *page, const cby_pool *pool)
{
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return false;
    }
    const cby_image image = cby_surface_image(page);
    const unsigned w = page->width * (unsigned)ZOOM;
    const unsigned h = page->height * (unsigned)ZOOM;
    put_headers(file, w, h);
    for (unsigned y = h; y-- > 0;) {
        for (unsigned x = 0; x < w; x++) {
            const cby_color pixel = pixel_at(&image, pool, x, y);
            const uint8_t bytes[] = {pixel.b, pixel.g, pixel.r};
            fwrite(bytes, 1, sizeof bytes, file);
        }
    }
    const bool written = ferror(file) == 0;
    return fclose(file) == 0 && written;
}
