#include "stream.h"

#include "icons.h"

enum { WIDTH = 192, HEIGHT = 96, MAX_ICONS = 52 };

static uint8_t texels[WIDTH * HEIGHT / 2];
static uint8_t arena[CBY_ATLAS_SIZE(MAX_ICONS)];

static const cby_surface page = {.texels = texels,
                                 .width = WIDTH,
                                 .height = HEIGHT,
                                 .format = CBY_FORMAT_INDEX4,
                                 .palette = icon_palette};

cby_status stream_begin(stream *job)
{
    static const cby_atlas_config config = {
        .pool = {.max_items = MAX_ICONS, .rotate = 1, .fits = 4},
        .surfaces = &page,
        .frames_in_flight = 2};
    *job = (stream){.page = &page, .arena_size = sizeof arena};
    return cby_atlas_init(&job->atlas, arena, sizeof arena, &config);
}

/* Each icon stays for 30 frames. Every other one is among the level's few common icons. */
uint32_t stream_key(uint32_t frame, uint32_t icon)
{
    const uint32_t along = frame / 3 + icon;
    return along % 2 == 0 ? along / 2 % 11 : along / 2 * 29 % ICON_COUNT;
}

/* A hit draws nothing. A miss draws the icon, and the atlas finds it a place and paints it. */
static cby_status get_icon(cby_atlas *atlas, uint32_t key, cby_sprite *sprite)
{
    if (cby_atlas_find(atlas, key, sprite) == CBY_OK) {
        return CBY_OK;
    }
    const cby_image image = icon_draw(key);
    return cby_atlas_get(atlas, key, &image, NULL, sprite);
}

static void add_to_checksum(stream *job, uint32_t value)
{
    const uint32_t product = (job->checksum ^ value) * UINT32_C(0x9E3779B1);
    job->checksum = product ^ product >> 15;
}

/* Stands where a game would draw a quad. */
static void draw(stream *job, const cby_sprite *sprite)
{
    add_to_checksum(job, (uint32_t)sprite->region.rect.y << 16 | sprite->region.rect.x);
    for (int i = CBY_TOP_LEFT; i <= CBY_BOTTOM_LEFT; i++) {
        add_to_checksum(job, (uint32_t)sprite->uv.corner[i].u);
        add_to_checksum(job, (uint32_t)sprite->uv.corner[i].v);
    }
}

cby_status stream_frame(stream *job, uint32_t frame)
{
    cby_atlas_next_frame(job->atlas);
    for (uint32_t icon = 0; icon < STREAM_ON_SCREEN; icon++) {
        cby_sprite sprite;
        const cby_status status = get_icon(job->atlas, stream_key(frame, icon), &sprite);
        if (status == CBY_ERR_BUSY) {
            continue; /* what the GPU may still read is in the way: ask again next frame */
        }
        if (status < CBY_OK) {
            return status;
        }
        draw(job, &sprite);
    }
    for (size_t i = 0; i < sizeof texels; i++) {
        add_to_checksum(job, texels[i]);
    }
    return cby_cache_check(cby_atlas_cache(job->atlas));
}
