/* A glyph cache: stb_truetype draws each glyph straight into its place in a small atlas.
 *
 *     cc -Iinclude examples/glyph_cache.c build/libcubby.a -lm -o glyph_cache
 *     ./glyph_cache FONT.ttf "Some text" > text.pgm */
#include <stdio.h>
#include <stdlib.h>

#include "cubby.h"

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

enum { PAGE_SIDE = 96, MAX_GLYPHS = 48, LINE_HEIGHT = 24, SCREEN_WIDTH = 640, SCREEN_HEIGHT = 240 };

static stbtt_fontinfo font;
static float scale;
static cby_atlas *atlas;
static uint8_t page[PAGE_SIDE][PAGE_SIDE];
static uint8_t screen[SCREEN_HEIGHT][SCREEN_WIDTH];

/* What we keep about each cached glyph, by its index. */
static struct {
    int left, top;
} bearings[MAX_GLYPHS];

/* All of the caching. A hit does not touch the font. */
static cby_status get_glyph(int letter, cby_sprite *glyph)
{
    if (cby_atlas_find(atlas, (uint32_t)letter, glyph) == CBY_OK) {
        return CBY_OK;
    }
    int box[4];
    stbtt_GetCodepointBitmapBox(&font, letter, scale, scale, &box[0], &box[1], &box[2], &box[3]);
    const uint16_t w = (uint16_t)(box[2] - box[0]);
    const uint16_t h = (uint16_t)(box[3] - box[1]);
    cby_canvas at;
    const cby_status status = cby_atlas_begin_draw(atlas, (uint32_t)letter, w, h, NULL, glyph, &at);
    if (status != CBY_NEW) {
        return status;
    }
    stbtt_MakeCodepointBitmap(&font, at.texels, w, h, (int)at.stride, scale, scale, letter);
    bearings[CBY_INDEX(glyph->region.handle)].left = box[0];
    bearings[CBY_INDEX(glyph->region.handle)].top = box[1];
    return cby_atlas_end_draw(atlas, glyph->region.handle);
}

/* In place of a GPU, which would draw a quad with glyph->uv. */
static void draw_glyph(const cby_sprite *glyph, int pen, int baseline)
{
    const cby_rect from = glyph->region.rect;
    const int left = pen + bearings[CBY_INDEX(glyph->region.handle)].left;
    const int top = baseline + bearings[CBY_INDEX(glyph->region.handle)].top;
    for (int y = top < 0 ? 0 : top; y < top + from.h && y < SCREEN_HEIGHT; y++) {
        for (int x = left < 0 ? 0 : left; x < left + from.w && x < SCREEN_WIDTH; x++) {
            const uint8_t ink = page[from.y + y - top][from.x + x - left];
            screen[y][x] = ink > screen[y][x] ? ink : screen[y][x];
        }
    }
}

static cby_status draw_line(const char *text, int baseline)
{
    for (int pen = 0; *text != '\0'; text++) {
        const int letter = (unsigned char)*text;
        cby_sprite glyph;
        const cby_status status = get_glyph(letter, &glyph);
        if (status != CBY_OK) {
            return status;
        }
        draw_glyph(&glyph, pen, baseline);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, letter, &advance, NULL);
        pen += (int)((float)advance * scale + 0.5F);
    }
    return CBY_OK;
}

static cby_status make_atlas(void)
{
    static uint8_t arena[CBY_ATLAS_SIZE(MAX_GLYPHS)];
    static const cby_surface surface = {
        .texels = page, .width = PAGE_SIDE, .height = PAGE_SIDE, .format = CBY_FORMAT_A8};
    const cby_atlas_config config = {
        .pool = {.max_items = MAX_GLYPHS, .gutter = 1},
        .surfaces = &surface,
        .gutter_kind = CBY_GUTTER_CLEAR,
        /* Each glyph is drawn at once. With a GPU, call cby_atlas_next_frame() instead. */
        .frames_in_flight = CBY_EVICT_AT_ONCE,
    };
    return cby_atlas_init(&atlas, arena, sizeof arena, &config);
}

static int load_font(const char *path)
{
    static unsigned char bytes[4 << 20];
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return 0;
    }
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size < sizeof bytes && stbtt_GetFontOffsetForIndex(bytes, 0) == 0 &&
           stbtt_InitFont(&font, bytes, 0);
}

int main(int argc, char **argv)
{
    if (argc < 3 || !load_font(argv[1])) {
        fputs("usage: glyph_cache FONT.ttf LINE... > text.pgm\n", stderr);
        return EXIT_FAILURE;
    }
    scale = stbtt_ScaleForPixelHeight(&font, LINE_HEIGHT);
    cby_status status = make_atlas();
    for (int line = 1; line < argc - 1 && status == CBY_OK; line++) {
        status = draw_line(argv[line + 1], line * LINE_HEIGHT);
    }
    if (status != CBY_OK) {
        fprintf(stderr, "glyph_cache: %s\n", cby_status_text(status));
        return EXIT_FAILURE;
    }
    printf("P5 %d %d 255\n", SCREEN_WIDTH, SCREEN_HEIGHT);
    return fwrite(screen, sizeof screen, 1, stdout) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
