/* Game Boy Advance: streams 128 poses through the 32 KB of sprite memory, which holds about half.
 *
 * While the screen is drawn, each swimmer asks the cache for its pose and the misses are queued.
 * In the vertical blank they are painted, and the sprite table is copied. */
#include "aquarium.h"
#include "runtime.h"
#include "stopwatch.h"

/* Written by `cubby bake`; see rules.mk. */
#include "creatures.h"

/* Built twice: sprite memory is one sheet, or with MAPPING_1D it holds runs of tiles. */
#ifdef MAPPING_1D
#define MACHINE CBY_MACHINE_GBA_1D
#else
#define MACHINE CBY_MACHINE_GBA
#endif

#define DISPLAY_CONTROL REG16(0x04000000)
#define SCAN_LINE       REG16(0x04000006)
#define WAIT_CONTROL    REG16(0x04000204)
#define BACKDROP        REG16(0x05000000)
#define SPRITE_COLOR(i) REG16(0x05000200 + 2 * (i))
#define SPRITE_TILES    0x06010000
#define OBJECT(n, i)    REG16(0x07000000 + 8 * (n) + 2 * (i))

enum {
    SCREEN_WIDTH = 240,
    SCREEN_HEIGHT = 160,
    SHOW_SPRITES = 0x1000,
    MAP_IN_1D = 0x40,
    FAST_CARTRIDGE = 0x4317,
    OBJECTS = 128,
    HIDDEN = 0x200,
    MAX_ITEMS = 96
};

typedef struct {
    cby_image image;
    cby_surface surface;
    uint16_t x, y;
} upload;

static uint8_t arena[CBY_CACHE_SIZE(MAX_ITEMS)];
static cby_cache *cache;
static cby_surface sheet;

static upload uploads[SWIMMERS];
static unsigned upload_count;
static uint16_t objects[SWIMMERS][3];
static stopwatch hit_cycles, miss_cycles, blit_cycles, blank_cycles;

static void set_up(void)
{
    WAIT_CONTROL = FAST_CARTRIDGE;
    stopwatch_start_clock();

    /* One frame in flight is enough: nothing is painted until the last one has been shown. */
    cby_cache_config config = {.pool = MACHINE->pool, .frames_in_flight = 1};
    config.pool.max_items = MAX_ITEMS;
    MUST(cby_cache_init(&cache, arena, sizeof arena, &config));
    MUST(cby_machine_surface(CBY_MACHINE_GBA, 4, 256, 256, &sheet));
    sheet.texels = at_address(SPRITE_TILES);

    for (unsigned i = 0; i < CREATURES_COLORS; i++) {
        SPRITE_COLOR(i) = (uint16_t)(creatures_palette[2 * i] | creatures_palette[2 * i + 1] << 8);
    }
    BACKDROP = WATER;
    for (unsigned n = 0; n < OBJECTS; n++) {
        OBJECT(n, 0) = HIDDEN;
    }
    DISPLAY_CONTROL = SHOW_SPRITES | (MACHINE->runs ? MAP_IN_1D : 0);
}

/* Finds a place for an image that the cache lacks, and queues its upload. */
static void place(unsigned key, const cby_image *image, cby_region *region)
{
    if (MACHINE->runs) {
        cby_run run;
        MUST(cby_machine_run(MACHINE, 4, image->width, image->height, &run));
        MUST(cby_cache_get_with(cache, key, run.tiles, 1, &run.request, region));
        run.surface.texels = at_address(SPRITE_TILES + region->rect.x * CBY_TILE_SIZE);
        uploads[upload_count++] = (upload){*image, run.surface, 0, 0};
    } else {
        MUST(cby_cache_get(cache, key, image->width, image->height, region));
        uploads[upload_count++] = (upload){*image, sheet, region->rect.x, region->rect.y};
    }
}

static uint16_t tile_of(unsigned key, const cby_image *image)
{
    cby_region region;
    const uint32_t start = stopwatch_now();
    if (cby_cache_find(cache, key, &region) == CBY_OK) {
        stopwatch_add(&hit_cycles, start);
    } else {
        place(key, image, &region);
        stopwatch_add(&miss_cycles, start);
    }
    uint16_t tile;
    MUST(cby_machine_tile(MACHINE, 4, &region, &tile));
    return tile;
}

static void prepare(unsigned swimmer, uint32_t frame)
{
    const unsigned key = swimmer_image(swimmer, frame);
    const cby_image image = creatures_image(key);
    const swimmer_place at =
        swimmer_at(swimmer, frame, SCREEN_WIDTH - image.width, SCREEN_HEIGHT - image.height);
    uint16_t *object = objects[swimmer];
    MUST(cby_gba_attributes(image.width, image.height, at.flip, object));
    object[0] |= at.y;
    object[1] |= at.x;
    object[2] = tile_of(key, &image);
}

static void wait_for_blank(void)
{
    while (SCAN_LINE == SCREEN_HEIGHT) {
    }
    while (SCAN_LINE != SCREEN_HEIGHT) {
    }
}

static void show(unsigned swimmers)
{
    for (const upload *next = uploads; next < uploads + upload_count; next++) {
        const uint32_t start = stopwatch_now();
        MUST(cby_blit(&next->surface, next->x, next->y, &next->image, NULL));
        if (next->image.width == 32 && next->image.height == 32) {
            stopwatch_add(&blit_cycles, start);
        }
    }
    upload_count = 0;
    for (unsigned swimmer = 0; swimmer < swimmers; swimmer++) {
        for (unsigned i = 0; i < 3; i++) {
            OBJECT(SWIMMERS - 1 - swimmer, i) = objects[swimmer][i]; /* the first is on top */
        }
    }
}

int main(void)
{
    set_up();
    for (uint32_t frame = 0;; frame++) {
        for (unsigned swimmer = 0; swimmer < swimmers_in(frame); swimmer++) {
            prepare(swimmer, frame);
        }
        wait_for_blank();
        const uint32_t start = stopwatch_now();
        show(swimmers_in(frame));
        stopwatch_add(&blank_cycles, start);
        cby_cache_next_frame(cache);

        if (frame == LOG_FRAME) {
            log_cache(cache);
            STOPWATCH_LOG(hit_cycles, "hit");
            STOPWATCH_LOG(miss_cycles, "miss");
            STOPWATCH_LOG(blit_cycles, "blit");
            STOPWATCH_LOG(blank_cycles, "blank");
        }
    }
}
