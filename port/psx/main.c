/* PlayStation: 4-bit sprites, their palettes and 15-bit sprites share video memory with two frame
 * buffers. The CPU cannot address that memory, so the atlas paints into a staging buffer.
 *
 * Creatures come in six tints. One shoal gets them from six palettes; the other has a 15-bit copy
 * of each pose in each tint, which is twice what fits. */
#include "aquarium.h"
#include "gpu.h"

/* Written by `cubby bake`; see rules.mk. */
#include "creatures.h"

enum {
    MAX_ITEMS = 1024,
    COLORS = 16,
    TINTS = 6,
    FRAMES_PER_TINT = 96,
    SECOND_SHOAL_LEAD = 100,
    PALETTE_DEPTH = 0 /* in a key, where the others have 4 or 16 */
};

static uint8_t arena[CBY_ATLAS_SIZE(MAX_ITEMS)];
static uint32_t staging[(64 + 2) * (32 + 2) / 2]; /* the largest creature, and its gutter */
static cby_color palettes[TINTS][COLORS];
static cby_atlas *atlas;

/* A tint is an order of red, green and blue. */
static void make_palettes(const cby_color *colors)
{
    static const uint8_t orders[TINTS][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                             {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (unsigned tint = 0; tint < TINTS; tint++) {
        const uint8_t *order = orders[tint];
        for (unsigned i = 0; i < COLORS; i++) {
            const uint8_t rgb[3] = {colors[i].r, colors[i].g, colors[i].b};
            palettes[tint][i] =
                (cby_color){rgb[order[0]], rgb[order[1]], rgb[order[2]], colors[i].a};
        }
    }
}

static void set_up(void)
{
    cby_atlas_config config = {.pool = CBY_MACHINE_PSX->pool,
                               .staging = staging,
                               .staging_size = sizeof staging,
                               .staging_format = CBY_FORMAT_PSX,
                               .uv = CBY_MACHINE_PSX->uv};
    config.pool.max_items = MAX_ITEMS;
    config.pool.gutter = 1; /* so that every region can be a quad; see cby_psx_quad */
    MUST(cby_atlas_init(&atlas, arena, sizeof arena, &config));
    MUST(cby_pool_reserve(cby_cache_pool(cby_atlas_cache(atlas)), 0, FRAME_BUFFERS));
    make_palettes(creatures_image(0).palette);
    gpu_start();
}

static uint32_t key_of(uint32_t bits, uint32_t tint, uint32_t image)
{
    return bits << 16 | tint << 8 | image;
}

/* Where an image lies, after uploading it if it is new. */
static cby_region resident(uint32_t key, const cby_image *image, const cby_request *request)
{
    cby_sprite sprite;
    if (MUST(cby_atlas_get(atlas, key, image, request, &sprite)) == CBY_NEW) {
        const uint16_t per_halfword = request->depth == 4 ? 4 : 1;
        const cby_rect cell = sprite.painted;
        gpu_upload((cby_rect){cell.x / per_halfword, cell.y, cell.w / per_halfword, cell.h},
                   staging);
    }
    return sprite.region;
}

static uint16_t palette_word(unsigned tint)
{
    const cby_image colors = {.texels = palettes[tint], .width = COLORS, .height = 1};
    const cby_region region = resident(key_of(PALETTE_DEPTH, tint, 0), &colors, CBY_PSX_PALETTE);
    uint16_t word;
    MUST(cby_psx_palette(&region, &word));
    return word;
}

static void draw_swimmer(unsigned swimmer, uint32_t frame, uint8_t bits)
{
    const bool indexed = bits == 4;
    const unsigned tint = (swimmer + frame / FRAMES_PER_TINT) % TINTS;
    const unsigned number = swimmer_image(swimmer, frame);
    cby_image image = creatures_image(number);
    image.palette = palettes[tint];

    const cby_request request = {.depth = indexed ? bits : 0};
    const cby_region region = resident(key_of(bits, indexed ? 0 : tint, number), &image, &request);
    const uint16_t palette = indexed ? palette_word(tint) : 0;
    const swimmer_place at =
        swimmer_at(swimmer, frame, SCREEN_WIDTH - image.width, SCREEN_HEIGHT - image.height);
    const cby_rect on_screen = {at.x, at.y, image.width, image.height};

    /* The rectangle command is the quicker, but cannot mirror on every model. */
    cby_psx_texture texture;
    if (at.flip == 0) {
        MUST(cby_psx_sprite(&region, bits, &texture));
        gpu_sprite(on_screen, &texture, palette);
    } else {
        MUST(cby_psx_quad(&region, bits, at.flip, &texture));
        gpu_quad(on_screen, &texture, palette);
    }
}

int main(void)
{
    set_up();
    for (uint32_t frame = 0;; frame++) {
        gpu_clear(WATER);
        for (unsigned swimmer = 0; swimmer < swimmers_in(frame); swimmer++) {
            draw_swimmer(swimmer, frame, 4);
            draw_swimmer(swimmer, frame + SECOND_SHOAL_LEAD, 16);
        }
        gpu_swap();
        cby_atlas_next_frame(atlas);
        if (frame == LOG_FRAME) {
            log_cache(cby_atlas_cache(atlas));
        }
    }
}
