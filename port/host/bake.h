/* A bake in progress, and its steps in the order that they run. Any step may fail. */
#ifndef HOST_BAKE_H
#define HOST_BAKE_H

#include "buffer.h"
#include "inputs.h"
#include "picture.h"
#include "settings.h"

typedef struct sprite {
    const char *name, *path;
    picture image;
    uint16_t left, top; /* of the image in its source */
    extent source;
    extent shape;                  /* the image's size, or the hardware sprite's that holds it */
    const struct sprite *original; /* whose texels it uses: itself, unless it is a duplicate */
    cby_region region;
    uint32_t tile; /* on a machine with hardware sprites */
} sprite;

typedef struct {
    picture levels[1 + CBY_MAX_MIP_LEVELS];
    buffer encoded; /* in the machine's format: each level, then any mask */
} baked_page;

typedef struct {
    settings settings;
    inputs inputs;
    sprite *sprites; /* by name */
    size_t count;

    /* If there is a palette, every sprite and page is indexed by it. */
    cby_color *palette;
    uint16_t palette_count;
    uint8_t clear_index;
    cby_color clear_color; /* without a palette: all 0, unless the key must stand for alpha */
    buffer encoded_palette;

    extent page_size;
    baked_page *pages;
    uint16_t page_count;
    size_t level_offsets[1 + CBY_MAX_MIP_LEVELS], mask_offset; /* in each encoded page */
} bake;

void load_sprites(bake *b);
void apply_key(bake *b);
void choose_palette(bake *b);
void shape_sprites(bake *b);
void place_sprites(bake *b);
void paint_pages(bake *b);
void encode_pages(bake *b);

/* Makes the outputs that were asked for and writes them. */
void emit_outputs(const bake *b);

static inline bool is_original(const sprite *s)
{
    return s->original == s;
}

/* The sprites, to be walked in another order. `compare` gets two pointers to `sprite *`. */
sprite **sprites_sorted(const bake *b, int (*compare)(const void *, const void *));

#endif
