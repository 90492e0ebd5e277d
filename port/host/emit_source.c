/* The C source: the sprites' table and names, the texels and the palette. */
#include "emit.h"

#include "c_text.h"
#include "heap.h"
#include "names.h"
#include "paths.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static void put_uvs(buffer *out, const sprite *s, const cby_uv_scale *scale)
{
    cby_uv uv;
    if (cby_uv_map(scale, &s->region, 0, &uv) != CBY_OK) {
        fail("%s: its UVs do not fit the target's numbers; try a smaller --max-size", s->path);
    }
    for (size_t i = 0; i < 4; i++) {
        put_text(out, "%s{%" PRId32 ", %" PRId32 "}", i == 0 ? "{" : ", ", uv.corner[i].u,
                 uv.corner[i].v);
    }
    put_text(out, "}");
}

void put_sprite_table(buffer *out, const bake *b)
{
    cby_uv_scale scale;
    must(cby_uv_init(&scale, b->page_size.w, b->page_size.h, &b->settings.machine.uv), "make UVs");
    put_code(out, b, "const @_sprite @_sprites[^_SPRITES] = {\n");
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        const cby_rect rect = s->region.rect;
        put_text(out, "    {%d, %d, %d, %d, %d, %d, %d, %d, %d, %d, ", rect.x, rect.y, rect.w,
                 rect.h, s->region.page, s->region.rotated, s->left, s->top, s->source.w,
                 s->source.h);
        if (b->settings.machine.shapes != NULL) {
            put_text(out, "%d, %d, %" PRIu32, s->shape.w, s->shape.h, s->tile);
        } else {
            put_uvs(out, s, &scale);
        }
        put_text(out, "}, /* ");
        put_c_string(out, s->name);
        put_text(out, " */\n");
    }
    put_text(out, "};\n");
}

/* One array for each name, where string literals would stay in ROM even if nothing used them. */
static void put_names(buffer *out, const bake *b)
{
    put_text(out, "\n");
    for (size_t i = 0; i < b->count; i++) {
        put_code(out, b, "static const char @_name%zu[] = ", i);
        put_c_string(out, b->sprites[i].name);
        put_text(out, ";\n");
    }
    put_code(out, b, "const char *const @_names[^_SPRITES] = {");
    for (size_t i = 0; i < b->count; i++) {
        put_code(out, b, "%s@_name%zu,", i % 6 == 0 ? "\n    " : " ", i);
    }
    put_text(out, "\n};\n");
}

static void put_array(buffer *out, const bake *b, const char *storage, const char *name,
                      buffer data)
{
    static const char digits[] = "0123456789ABCDEF";
    put_code(out, b, "\n^_ALIGNED %sconst uint8_t @_%s[%zu] = {", storage, name, data.size);
    for (size_t i = 0; i < data.size; i++) {
        const char text[] = {'0', 'x', digits[data.bytes[i] >> 4], digits[data.bytes[i] & 15], ','};
        put_bytes(out, "\n    ", i % 16 == 0 ? 5 : 0);
        put_bytes(out, text, sizeof text);
    }
    put_text(out, "\n};\n");
}

/* A stored pool holds the texels already, so they are not written twice. */
static void put_pages(buffer *out, const bake *b, buffer stored)
{
    buffer pointers = {0};
    if (stored.size > 0) {
        put_array(out, b, "", "pool", stored);
    }
    for (size_t i = 0; i < b->page_count; i++) {
        if (stored.size > 0) {
            put_code(&pointers, b, "    @_pool + %zu,\n", stored_page_offset(stored, i));
        } else {
            put_array(out, b, "static ", text_of("page%zu", i), b->pages[i].encoded);
            put_code(&pointers, b, "    @_page%zu,\n", i);
        }
    }
    put_code(out, b, "\nconst uint8_t *const @_pages[^_PAGES] = {\n");
    put_text(out, "%s};\n", buffer_text(&pointers));
}

static const char *header_to_include(const bake *b)
{
    const char *name = path_base(page_path(b, 0, "h"));
    for (const char *c = name; *c != '\0'; c++) {
        if (iscntrl((unsigned char)*c) || *c == '"' || *c == '\\' || strncmp(c, "??", 2) == 0) {
            fail("%s: C cannot #include a name with '%c' in it", page_path(b, 0, "h"), *c);
        }
    }
    return name;
}

buffer make_c_source(const bake *b, buffer stored)
{
    buffer out = {0};
    put_text(&out, GENERATED_NOTICE "#include \"%s\"\n\n", header_to_include(b));
    put_code(&out, b,
             "#ifdef _MSC_VER\n#define ^_ALIGNED __declspec(align(%u))\n#else\n"
             "#define ^_ALIGNED __attribute__((aligned(%u)))\n#endif\n\n",
             data_alignment(b), data_alignment(b));
    put_sprite_table(&out, b);
    put_names(&out, b);
    if (b->settings.format->indexed) {
        put_array(&out, b, "", "palette", b->encoded_palette);
        put_array(&out, b, "", "colors",
                  (buffer){(uint8_t *)b->palette, b->palette_count * sizeof *b->palette});
    }
    put_pages(&out, b, stored);
    return out;
}
