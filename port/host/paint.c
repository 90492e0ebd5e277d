/* Painting the pages and their mip levels, at full precision. */
#include "bake.h"

#include "heap.h"

#include <string.h>

static void premultiply_palette(const bake *b)
{
    const picture colors = {.texels = b->palette, .width = b->palette_count, .height = 1};
    const picture product = picture_new(b->palette_count, 1, NULL, 0);
    picture_paint(&product, 0, 0, &colors, &(cby_blit_config){.premultiply = 1});
    memcpy(b->palette, product.texels, product.stride);
}

static baked_page blank_page(const bake *b)
{
    uint32_t clear = b->clear_index;
    if (b->palette == NULL) {
        must(cby_format_encode(CBY_FORMAT_RGBA8888, b->clear_color, &clear), "encode a colour");
    }
    baked_page blank = {0};
    for (unsigned level = 0; level <= b->settings.levels; level++) {
        picture *p = &blank.levels[level];
        *p = picture_new(b->page_size.w >> level, b->page_size.h >> level, b->palette,
                         b->palette_count);
        if (clear != 0) {
            must(cby_fill(p, (cby_rect){0, 0, p->width, p->height}, clear), "clear a page");
        }
    }
    return blank;
}

/* Within the sprite and its gutter, so that no neighbour's colour gets in. */
static void bleed(const picture *p, cby_rect rect, const settings *s)
{
    const uint8_t gutter = s->pack.gutter;
    const cby_dilate_config config = {
        .radius = s->bleed,
        .keep_alpha = 1,
        .rect = {(uint16_t)(rect.x - gutter), (uint16_t)(rect.y - gutter),
                 (uint16_t)(rect.w + 2 * gutter), (uint16_t)(rect.h + 2 * gutter)}};
    const size_t size = cby_dilate_size(p, &config);
    void *scratch = allocate(size, 1);
    must(cby_dilate(p, &config, scratch, size), "bleed colour");
    release(scratch);
}

static void paint_sprite(const bake *b, const sprite *painted)
{
    const settings *s = &b->settings;
    const picture *levels = b->pages[painted->region.page].levels;
    const cby_rect rect = painted->region.rect;
    /* A blank page is clear already, and the library's clear is 0, which ours may not be. */
    const uint8_t gutter = s->gutter_kind == CBY_GUTTER_CLEAR ? 0 : s->pack.gutter;
    const cby_blit_config blit = {.gutter = gutter,
                                  .gutter_kind = s->gutter_kind,
                                  .rotated = painted->region.rotated,
                                  .premultiply = s->premultiply && b->palette == NULL};
    picture_paint(&levels[0], rect.x, rect.y, &painted->image, &blit);
    if (s->bleed > 0) {
        bleed(&levels[0], rect, s);
    }
    if (s->levels > 0) {
        const cby_mip_config mips = {.levels = s->levels,
                                     .gutter = gutter,
                                     .gutter_kind = s->gutter_kind,
                                     .premultiplied = blit.premultiply};
        must(cby_mip_build(levels, rect, &mips), "build the mip levels");
    }
}

void paint_pages(bake *b)
{
    if (b->settings.premultiply && b->palette != NULL) {
        premultiply_palette(b);
    }
    b->pages = allocate(b->page_count, sizeof *b->pages);
    for (size_t i = 0; i < b->page_count; i++) {
        b->pages[i] = blank_page(b);
    }
    for (size_t i = 0; i < b->count; i++) {
        sprite *s = &b->sprites[i];
        progress("painting", i, b->count);
        if (is_original(s)) {
            paint_sprite(b, s);
        }
        picture_replace(&s->image, (picture){.width = s->image.width, .height = s->image.height});
    }
}
