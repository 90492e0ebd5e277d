/* From input files to sprites with distinct names. */
#include "bake.h"

#include "heap.h"
#include "names.h"
#include "png_file.h"

#include <stdlib.h>
#include <string.h>

static void add_sprite(bake *b, const char *path, const char *name, picture image)
{
    if (b->count == CBY_MAX_ITEMS) {
        fail("%s: one bake takes at most %u sprites", path, CBY_MAX_ITEMS);
    }
    b->sprites = with_room(b->sprites, b->count + 1, sizeof *b->sprites);
    b->sprites[b->count++] = (sprite){.name = name, .path = path, .image = image};
}

static void add_cells(bake *b, const input_file *file, const picture *sheet)
{
    const extent cell = b->settings.grid;
    if (sheet->width % cell.w != 0 || sheet->height % cell.h != 0) {
        fail("%s: %dx%d is not a whole number of %dx%d cells", file->path, sheet->width,
             sheet->height, cell.w, cell.h);
    }
    size_t number = 0;
    for (cby_rect rect = {0, 0, cell.w, cell.h}; rect.y < sheet->height; rect.y += cell.h) {
        for (rect.x = 0; rect.x < sheet->width; rect.x += cell.w) {
            add_sprite(b, file->path, text_of("%s_%zu", file->name, number++),
                       picture_part(sheet, rect));
        }
    }
    release(sheet->texels);
}

/* Reads them all before it fails, so that one run names every bad file. */
static void read_files(bake *b)
{
    size_t bad = 0;
    size_t rounded = 0;
    for (size_t i = 0; i < b->inputs.count; i++) {
        const input_file *file = &b->inputs.files[i];
        picture image;
        bool narrowed = false;
        progress("reading", i, b->inputs.count);
        if (!read_png(file->path, &image, &narrowed)) {
            bad++;
        } else if (b->settings.grid.w != 0) {
            add_cells(b, file, &image);
        } else {
            add_sprite(b, file->path, file->name, image);
        }
        if (narrowed && rounded++ == 0) {
            report("%s: note: its 16-bit samples are rounded to 8 bits", file->path);
        }
    }
    if (rounded > 1) {
        report("note: 16-bit samples are rounded in %zu files in all", rounded);
    }
    if (bad > 0) {
        fail("%zu file%s could not be read; nothing was written", bad, plural(bad));
    }
}

static int by_name(const void *a, const void *b)
{
    const sprite *first = a;
    const sprite *second = b;
    const int order = name_compare(first->name, second->name);
    return order != 0 ? order : strcmp(first->path, second->path);
}

void load_sprites(bake *b)
{
    read_files(b);
    qsort(b->sprites, b->count, sizeof *b->sprites, by_name);
    for (const sprite *s = b->sprites + 1; s < b->sprites + b->count; s++) {
        if (strcmp(s[-1].name, s->name) == 0) {
            fail("%s and %s would both be the sprite %s", s[-1].path, s->path, s->name);
        }
    }
}
