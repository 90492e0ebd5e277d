#include "bake.h"

#include "commands.h"
#include "formats.h"
#include "heap.h"
#include "names.h"

#include <stdio.h>
#include <stdlib.h>

sprite **sprites_sorted(const bake *b, int (*compare)(const void *, const void *))
{
    sprite **order = allocate(b->count, sizeof(sprite *));
    for (size_t i = 0; i < b->count; i++) {
        order[i] = &b->sprites[i];
    }
    qsort(order, b->count, sizeof(sprite *), compare);
    return order;
}

static void print_summary(const bake *b)
{
    double used = 0;
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        used += is_original(s) ? s->region.rect.w * s->region.rect.h : 0;
    }
    const double area = (double)b->page_size.w * b->page_size.h * b->page_count;
    buffer line = {0};
    put_plain_text(&line, b->settings.output);
    printf("%s: %zu sprite%s, %d page%s of %dx%d, %.1f%% full, %zu bytes as %s\n",
           buffer_text(&line), b->count, plural(b->count), b->page_count, plural(b->page_count),
           b->page_size.w, b->page_size.h, 100 * used / area,
           b->pages[0].encoded.size * b->page_count + b->encoded_palette.size,
           name_of_format(b->settings.format));
}

void run_bake(char **arguments)
{
    bake b = {.settings = parse_settings(arguments)};
    b.inputs = find_inputs(b.settings.paths, b.settings.lists, b.settings.output);
    load_sprites(&b);
    apply_key(&b);
    choose_palette(&b);
    shape_sprites(&b);
    place_sprites(&b);
    paint_pages(&b);
    encode_pages(&b);
    emit_outputs(&b);
    progress_clear();
    if (!b.settings.quiet) {
        print_summary(&b);
    }
}
