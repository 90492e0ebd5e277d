#include "emit.h"

#include "names.h"
#include "paths.h"

#include <string.h>

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

/* A frame's w and h are those before any turn. */
static void put_frame(buffer *out, const sprite *s)
{
    if (strcmp(s->name, "__proto__") == 0 || strcmp(s->name, "__BASE") == 0) {
        fail("%s: readers of the JSON keep the name %s for themselves", s->path, s->name);
    }
    const uint16_t w = s->image.width;
    const uint16_t h = s->image.height;
    put_json_string(out, s->name);
    put_text(out,
             ": {\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, \"rotated\": %s, "
             "\"trimmed\": %s, ",
             s->region.rect.x, s->region.rect.y, w, h, truth(s->region.rotated),
             truth(w != s->source.w || h != s->source.h));
    put_text(out,
             "\"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
             "\"sourceSize\": {\"w\": %d, \"h\": %d}}",
             s->left, s->top, w, h, s->source.w, s->source.h);
}

static void put_other_pages(buffer *out, const bake *b, size_t page)
{
    const char *separator = "";
    put_text(out, ",\n    \"related_multi_packs\": [");
    for (size_t other = 0; other < b->page_count; other++) {
        if (other != page) {
            put_text(out, "%s", separator);
            put_json_string(out, path_base(page_path(b, other, "json")));
            separator = ", ";
        }
    }
    put_text(out, "]");
}

buffer make_json(const bake *b, size_t page)
{
    buffer out = {0};
    const char *separator = "";
    put_text(&out, "{\n  \"frames\": {");
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        if (s->region.page == page) {
            put_text(&out, "%s\n    ", separator);
            put_frame(&out, s);
            separator = ",";
        }
    }
    put_text(&out, "\n  },\n  \"meta\": {\n    \"app\": \"cubby\",\n    \"image\": ");
    put_json_string(&out, path_base(page_path(b, page, "png")));
    put_text(&out, ",\n    \"size\": {\"w\": %d, \"h\": %d},\n    \"scale\": \"1\"", b->page_size.w,
             b->page_size.h);
    if (b->page_count > 1) {
        put_other_pages(&out, b, page);
    }
    put_text(&out, "\n  }\n}\n");
    return out;
}
