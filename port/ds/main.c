/* Nintendo DS: textured quads from one small page.
 *
 * The scenery was baked into the page, and comes as a stored pool. An atlas resumes it, and streams
 * the creatures' 128 poses through the space that is left, turning them where they fit better.
 * The CPU can have texture memory only for a moment each frame, so the atlas paints on a copy in
 * main RAM, and says what to upload. */
#include "aquarium.h"
#include "engine.h"

/* Written by `cubby bake`; see rules.mk. */
#include "creatures.h"
#include "scenery.h"

/* Built twice: the page holds 4-bit indices or, with PAGE_BITS at 16, colours. */
#ifndef PAGE_BITS
#define PAGE_BITS 4
#endif

enum { PAGE_WIDTH = 256, PAGE_HEIGHT = 128, MAX_ITEMS = 64, GROUND = 184 };

static uint8_t arena[CBY_ATLAS_SIZE_WITH(MAX_ITEMS, 1, 0, CBY_STORED_NODES(1))];
static cby_atlas *atlas;
static uint32_t copy_texels[PAGE_WIDTH * PAGE_HEIGHT * PAGE_BITS / 32];
static cby_surface page, copy;
static cby_region rock, sand, weed;
static uint32_t ways_drawn; /* a bit for each mix of rotated, mirrored and magnified */

static cby_region baked(const cby_stored *stored, const char *name)
{
    cby_stored_sprite sprite;
    MUST(cby_stored_find(stored, name, &sprite));
    return sprite.region;
}

/* Puts the baked texels on the page, and keeps the atlas clear of them. */
static void resume_scenery(void)
{
    cby_stored stored;
    cby_image texels;
    MUST(cby_stored_open(&stored, scenery_pool, sizeof scenery_pool));
    MUST(cby_stored_image(&stored, 0, CBY_FORMAT_INDEX4, CBY_LAYOUT_LINEAR, &texels));
    MUST(cby_blit(&copy, 0, 0, &texels, NULL));
    MUST(cby_stored_resume(&stored, cby_cache_pool(cby_atlas_cache(atlas))));
    rock = baked(&stored, "rock");
    sand = baked(&stored, "sand");
    weed = baked(&stored, "weed");
}

static void upload(cby_rect rect)
{
    cby_image part = cby_surface_image(&copy);
    MUST(cby_image_crop(&part, rect, &part));
    MUST(cby_blit(&page, rect.x, rect.y, &part, NULL));
}

static void upload_palette(void)
{
    const cby_surface palette = {.texels = at_address(PALETTE_MEMORY),
                                 .width = CREATURES_COLORS,
                                 .height = 1,
                                 .format = CBY_MACHINE_DS->palette_format,
                                 .store_size = CBY_MACHINE_DS->store_size};
    const cby_image colors = {.texels = creatures_colors, .width = CREATURES_COLORS, .height = 1};
    MUST(cby_blit(&palette, 0, 0, &colors, NULL));
}

static void set_up(void)
{
    MUST(cby_machine_surface(CBY_MACHINE_DS, PAGE_BITS, PAGE_WIDTH, PAGE_HEIGHT, &page));
    copy = page;
    copy.texels = copy_texels;
    page.texels = at_address(TEXTURE_MEMORY);

    const cby_atlas_config config = {
        .pool = {.max_items = MAX_ITEMS, .extra_nodes = CBY_STORED_NODES(1), .rotate = 1},
        .surfaces = &copy,
        .uv = CBY_MACHINE_DS->uv};
    MUST(cby_atlas_init(&atlas, arena, sizeof arena, &config));
    resume_scenery();

    engine_start(WATER);
    engine_open_banks();
    upload((cby_rect){0, 0, PAGE_WIDTH, PAGE_HEIGHT});
    upload_palette();
    engine_close_banks();
}

static void draw(const cby_region *region, uint8_t flip, cby_rect on_screen)
{
    cby_uv uv;
    uint32_t corners[4];
    MUST(cby_uv_map(cby_atlas_uv_scale(atlas), region, flip, &uv));
    MUST(cby_ds_corners(&uv, corners));
    engine_quad(on_screen, corners);
}

static void stand(const cby_region *region, uint16_t x, uint16_t bottom)
{
    const cby_rect size = region->rect; /* scenery is baked unturned */
    draw(region, 0, (cby_rect){x, bottom - size.h, size.w, size.h});
}

static void draw_scenery(void)
{
    stand(&weed, 20, GROUND);
    stand(&weed, 150, GROUND);
    stand(&rock, 168, GROUND);
    stand(&weed, 214, GROUND);
    for (unsigned x = 0; x < SCREEN_WIDTH; x += sand.rect.w) {
        stand(&sand, (uint16_t)x, SCREEN_HEIGHT);
    }
}

static void draw_swimmer(unsigned swimmer, uint32_t frame)
{
    const unsigned key = swimmer_image(swimmer, frame);
    const cby_image image = creatures_image(key);
    cby_sprite sprite;
    MUST(cby_atlas_get(atlas, key, &image, NULL, &sprite));

    const bool magnified = swimmer == 1 || swimmer == 4 || swimmer == 8;
    const uint16_t w = (uint16_t)(image.width << magnified);
    const uint16_t h = (uint16_t)(image.height << magnified);
    const swimmer_place at = swimmer_at(swimmer, frame, SCREEN_WIDTH - w, SCREEN_HEIGHT - h);
    draw(&sprite.region, at.flip, (cby_rect){at.x, at.y, w, h});
    ways_drawn |= 1U << (sprite.region.rotated | at.flip << 1 | magnified << 2);
}

static void draw_frame(uint32_t frame)
{
    uint32_t texture;
    uint32_t palette = 0;
    MUST(cby_ds_texture(&page, 0, &texture));
    if (page.format->indexed) {
        MUST(cby_ds_palette(&page, 0, &palette));
    }
    engine_begin(texture, palette);
    draw_scenery();
    for (unsigned swimmer = 0; swimmer < swimmers_in(frame); swimmer++) {
        draw_swimmer(swimmer, frame);
    }
    engine_end();
}

/* In the vertical blank in which the engine takes up this frame's quads. */
static void upload_what_was_painted(void)
{
    uint32_t budget = UINT32_MAX;
    cby_region painted;
    engine_open_banks();
    while (MUST(cby_atlas_drain(atlas, &budget, &painted)) == CBY_NEW) {
        upload(painted.rect);
    }
    engine_close_banks();
}

int main(void)
{
    set_up();
    for (uint32_t frame = 0;; frame++) {
        draw_frame(frame);
        upload_what_was_painted();
        cby_atlas_next_frame(atlas);
        if (frame == LOG_FRAME) {
            log_cache(cby_atlas_cache(atlas));
            log_value("ways drawn", ways_drawn);
        }
    }
}
