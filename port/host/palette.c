/* Brings all sprites to one kind of texel: indices into one palette, or colours.
 *
 * The palette begins with the one that the indexed PNGs share, as it is. The colours of the other
 * images follow, exactly, with one entry for all that are clear. */
#include "bake.h"

#include "color_set.h"
#include "formats.h"
#include "heap.h"

#include <string.h>

enum { NO_ENTRY = -1 };

static void expand(picture *p)
{
    if (is_indexed(p)) {
        const cby_image image = cby_surface_image(p);
        picture_replace(p, picture_in_color(&image));
    }
}

static void expand_all(bake *b)
{
    for (size_t i = 0; i < b->count; i++) {
        expand(&b->sprites[i].image);
    }
    b->palette = NULL;
    b->palette_count = 0;
}

static bool index0_is_clear(const settings *s)
{
    return s->format->indexed && s->machine.index0_clear;
}

static bool needs_clear_entry(const settings *s)
{
    return index0_is_clear(s) || (s->gutter_kind == CBY_GUTTER_CLEAR && s->pack.gutter > 0);
}

/* One palette may be the start of another. Returns the first sprite that disagrees, or null. */
static const sprite *adopt_input_palette(bake *b, const sprite **giver)
{
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        const picture *p = &s->image;
        const size_t shared =
            p->palette_count < b->palette_count ? p->palette_count : b->palette_count;
        if (shared > 0 && memcmp(p->palette, b->palette, shared * sizeof(cby_color)) != 0) {
            return s;
        }
        if (p->palette_count > b->palette_count) {
            memcpy(b->palette, p->palette, p->palette_count * sizeof(cby_color));
            b->palette_count = p->palette_count;
            *giver = s;
        }
    }
    return NULL;
}

/* The highest index that any sprite uses, plus 1, and a sprite that uses it. */
static uint16_t entries_in_use(const bake *b, const sprite **user)
{
    uint16_t count = 0;
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        const uint8_t *indices = s->image.texels;
        for (size_t i = 0; is_indexed(&s->image) && i < texel_count(&s->image); i++) {
            if (indices[i] >= count) {
                count = indices[i] + 1U;
                *user = s;
            }
        }
    }
    return count;
}

/* Any clear entry stands for a clear colour. */
static int find_entry(const bake *b, cby_color color)
{
    if (index0_is_clear(&b->settings) && color.a == 0 && b->palette_count > 0) {
        return 0;
    }
    for (int i = index0_is_clear(&b->settings); i < b->palette_count; i++) {
        if (color.a == 0 ? b->palette[i].a == 0
                         : memcmp(&b->palette[i], &color, sizeof color) == 0) {
            return i;
        }
    }
    return NO_ENTRY;
}

/* Art for such machines often has no alpha, and takes it as known that index 0 is clear. */
static void heed_index0(bake *b, const sprite *giver)
{
    for (int i = 1; i < b->palette_count && b->palette[0].a != 0; i++) {
        if (b->palette[i].a == 0) {
            report("%s: warning: its clear index is %d, but the target's is 0; --reindex would "
                   "move it",
                   giver->path, i);
            return;
        }
    }
    b->palette[0].a = 0;
}

static cby_color visible(const bake *b, cby_color color)
{
    return color.a == 0 ? b->settings.key : color;
}

static color_set unindexed_colors(const bake *b)
{
    color_set set = {0};
    if (needs_clear_entry(&b->settings)) {
        color_set_add(&set, b->settings.key);
    }
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        for (size_t i = 0; !is_indexed(&s->image) && i < texel_count(&s->image); i++) {
            color_set_add(&set, visible(b, color_at(&s->image, i)));
        }
    }
    color_set_sort(&set);
    return set;
}

static size_t entries_needed(const bake *b, const color_set *set)
{
    size_t count = b->palette_count;
    for (size_t i = 0; i < set->count; i++) {
        count += find_entry(b, set->colors[i]) == NO_ENTRY;
    }
    return count;
}

static void index_picture(const bake *b, picture *p, const color_set *set, const uint8_t *entries)
{
    const picture indexed = picture_new(p->width, p->height, b->palette, b->palette_count);
    uint8_t *indices = indexed.texels;
    for (size_t i = 0; i < texel_count(p); i++) {
        indices[i] = entries[color_set_find(set, visible(b, color_at(p, i))) - set->colors];
    }
    picture_replace(p, indexed);
}

static void index_all(bake *b, const color_set *set)
{
    uint8_t entries[MAX_COLORS];
    for (size_t i = 0; i < set->count; i++) {
        if (find_entry(b, set->colors[i]) == NO_ENTRY) {
            b->palette[b->palette_count++] = set->colors[i];
        }
        entries[i] = (uint8_t)find_entry(b, set->colors[i]);
    }
    for (sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        if (!is_indexed(&s->image)) {
            index_picture(b, &s->image, set, entries);
        }
        s->image.palette = b->palette;
        s->image.palette_count = b->palette_count;
    }
    const int clear = find_entry(b, b->settings.key);
    b->clear_index = clear == NO_ENTRY ? 0 : (uint8_t)clear;
}

static void index_for_format(bake *b)
{
    const char *format = name_of_format(b->settings.format);
    const unsigned limit = 1U << b->settings.format->bits;
    const sprite *giver = b->sprites;
    const sprite *dissenter = adopt_input_palette(b, &giver);
    if (dissenter != NULL) {
        fail("%s and %s have different palettes, so their indices cannot both be kept; --reindex "
             "makes a shared one",
             giver->path, dissenter->path);
    }
    if (index0_is_clear(&b->settings) && b->palette_count > 0) {
        heed_index0(b, giver);
    }
    const color_set set = unindexed_colors(b);
    if (entries_needed(b, &set) > limit) {
        b->palette_count = entries_in_use(b, &giver); /* editors pad palettes */
    }
    if (b->palette_count > limit) {
        fail("%s: needs %d colours to keep its indices, and the limit of %s is %u; --reindex "
             "drops unused ones",
             giver->path, b->palette_count, format, limit);
    }
    if (entries_needed(b, &set) > limit) {
        fail("%s%s: %zu colours%s, and the limit of %s is %u", b->sprites[0].path,
             b->inputs.count > 1 ? " and the other images" : "", entries_needed(b, &set),
             set.colors[0].a == 0 ? " with the clear one" : "", format, limit);
    }
    index_all(b, &set);
}

/* With a format of colours, indices are still kept for the PNG pages where that costs nothing. */
static bool index_if_free(bake *b)
{
    const settings *s = &b->settings;
    if (s->halvings > 0 || s->levels > 0 || s->bleed > 0 || s->gutter_kind == CBY_GUTTER_GRADIENT) {
        return false;
    }
    for (size_t i = 0; i < b->count; i++) {
        if (!is_indexed(&b->sprites[i].image)) {
            return false;
        }
    }
    const sprite *giver = NULL;
    const color_set set = unindexed_colors(b);
    if (adopt_input_palette(b, &giver) != NULL || entries_needed(b, &set) > MAX_COLORS) {
        return false;
    }
    index_all(b, &set);
    return true;
}

void choose_palette(bake *b)
{
    if (b->settings.reindex) {
        expand_all(b);
    }
    b->palette = allocate(MAX_COLORS, sizeof *b->palette);
    if (b->settings.format->indexed) {
        index_for_format(b);
    } else if (!index_if_free(b)) {
        expand_all(b);
    }
}
