/* The colour key, in both directions: from a colour to alpha and, with no alpha, back. */
#include "bake.h"

#include "formats.h"
#include "heap.h"

#include <string.h>

static bool keeps_alpha(const settings *s)
{
    const cby_format *format = s->format->indexed ? s->machine.palette_format : s->format;
    uint32_t clear = 0;
    uint32_t opaque = 0;
    must(cby_format_encode(format, (cby_color){255, 255, 255, 0}, &clear), "encode a colour");
    must(cby_format_encode(format, (cby_color){255, 255, 255, 255}, &opaque), "encode a colour");
    return clear != opaque || s->machine.mask_format != NULL ||
           (s->format->indexed && s->machine.index0_clear);
}

static void key_colors(cby_color *colors, size_t count, cby_color key, bool clear_becomes_key)
{
    for (cby_color *c = colors; c < colors + count; c++) {
        if ((c->r == key.r && c->g == key.g && c->b == key.b) || (c->a == 0 && clear_becomes_key)) {
            *c = key;
        }
    }
}

static void key_picture(picture *p, cby_color key, bool clear_becomes_key)
{
    if (is_indexed(p)) {
        cby_color *palette = allocate(p->palette_count, sizeof *palette);
        p->palette = memcpy(palette, p->palette, p->palette_count * sizeof *palette);
        key_colors(palette, p->palette_count, key, clear_becomes_key);
    } else {
        key_colors(p->texels, texel_count(p), key, clear_becomes_key);
    }
}

/* Null if every texel is opaque. */
static const sprite *first_with_alpha(const bake *b)
{
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        for (size_t i = 0; i < texel_count(&s->image); i++) {
            if (color_at(&s->image, i).a != UINT8_MAX) {
                return s;
            }
        }
    }
    return NULL;
}

static void warn_of_lost_alpha(const bake *b)
{
    const sprite *s = first_with_alpha(b);
    if (s != NULL) {
        report("%s: note: %s drops its alpha; --premultiply lays it on black, and --key gives "
               "clear texels a colour",
               s->path, name_of_format(b->settings.format));
    }
}

/* As from a font sheet of white on black. */
static void warn_of_solid_blocks(const bake *b)
{
    const cby_format *format = b->settings.format;
    if (format->alpha.bits == format->bits && first_with_alpha(b) == NULL) {
        report("warning: %s holds only alpha, and every texel is opaque; --key makes a background "
               "clear",
               name_of_format(format));
    }
}

void apply_key(bake *b)
{
    const bool has_alpha = keeps_alpha(&b->settings);
    for (size_t i = 0; i < b->count && b->settings.has_key; i++) {
        key_picture(&b->sprites[i].image, b->settings.key, !has_alpha);
    }
    if (!has_alpha) {
        b->clear_color = b->settings.key;
    }
    if (!has_alpha && !b->settings.has_key && !b->settings.premultiply) {
        warn_of_lost_alpha(b);
    }
    warn_of_solid_blocks(b);
}
