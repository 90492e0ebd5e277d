/* cubby inspect: lists and draws a stored pool. */
#include "commands.h"
#include "drawing.h"
#include "formats.h"
#include "heap.h"
#include "names.h"

#include <stdio.h>

static cby_stored open_stored(const char *path)
{
    const buffer file = read_file(path);
    cby_stored stored;
    const cby_status status = cby_stored_open(&stored, file.bytes, file.size);
    if (status != CBY_OK) {
        fail("%s: %s%s", path, cby_status_text(status),
             status == CBY_ERR_CORRUPT ? ", or not a stored pool" : "");
    }
    return stored;
}

static cby_stored_sprite sprite_at(const cby_stored *stored, uint16_t index)
{
    cby_stored_sprite sprite;
    must(cby_stored_lookup(stored, index, &sprite), "read a sprite");
    return sprite;
}

static void print_listing(const cby_stored *stored)
{
    buffer out = {0};
    put_text(&out, "%d sprite%s, %d page%s of %dx%d, ", stored->sprites, plural(stored->sprites),
             stored->pages, plural(stored->pages), stored->width, stored->height);
    put_plain_text(&out, text_of("format %s, layout %s", stored->format_name, stored->layout_name));
    put_text(&out, ", gutter %d, %d mip level%s%s\n", stored->gutter, stored->levels,
             plural(stored->levels), stored->premultiplied ? ", premultiplied" : "");
    put_text(&out, "index  page     x     y     w     h  rotated  left   top       source  name\n");
    for (uint16_t i = 0; i < stored->sprites; i++) {
        const cby_stored_sprite s = sprite_at(stored, i);
        const cby_rect rect = s.region.rect;
        put_text(&out, "%5d %5d %5d %5d %5d %5d %8s %5d %5d %12s  ", i, s.region.page, rect.x,
                 rect.y, rect.w, rect.h, s.region.rotated ? "yes" : "no", s.left, s.top,
                 text_of("%dx%d", s.source_width, s.source_height));
        put_plain_text(&out, s.name);
        put_text(&out, "\n");
    }
    fputs(buffer_text(&out), stdout);
}

static const picture *decode_pages(const cby_stored *stored, const char *path)
{
    const cby_format *format = format_named(path, stored->format_name);
    const cby_layout *layout = layout_named(path, stored->layout_name);
    picture *pages = allocate(stored->pages, sizeof *pages);
    for (uint16_t i = 0; i < stored->pages; i++) {
        cby_image image;
        must(cby_stored_image(stored, i, format, layout, &image), text_of("draw %s", path));
        pages[i] = picture_in_color(&image);
    }
    return pages;
}

static void draw_stored(const cby_stored *stored, const char *input, const char *path)
{
    mark *marks = allocate(stored->sprites, sizeof *marks);
    for (uint16_t i = 0; i < stored->sprites; i++) {
        const cby_stored_sprite sprite = sprite_at(stored, i);
        marks[i] = (mark){sprite.region, sprite.name};
    }
    const drawing d = {{stored->width, stored->height},
                       stored->pages,
                       decode_pages(stored, input),
                       marks,
                       stored->sprites};
    write_drawing(&d, path, input);
}

void run_inspect(char **arguments)
{
    const char *drawing_path = NULL;
    const option options[] = {
        {.help = "Options"},
        {"--draw", "FILE", "draw the pages, as .png, or as .svg with named outlines",
         .text = &drawing_path},
    };
    const command syntax = {"inspect",
                            "Usage: cubby inspect FILE [OPTION]...\n"
                            "Checks a stored pool and lists its sprites.",
                            "  cubby inspect atlas.pool --draw atlas.svg\n", options,
                            COUNT_OF(options)};
    const text_list files = parse_arguments(&syntax, arguments);
    if (files.count != 1) {
        fail_usage("name one stored pool; see `cubby inspect --help`");
    }
    check_drawing_path(drawing_path);
    const cby_stored stored = open_stored(files.items[0]);
    if (drawing_path != NULL) {
        draw_stored(&stored, files.items[0], drawing_path);
    }
    print_listing(&stored);
}
