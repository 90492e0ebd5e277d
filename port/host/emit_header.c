/* The C header. Alone it holds the sprites' table; with a source it declares what that holds. */
#include "emit.h"

#include "c_text.h"
#include "formats.h"
#include "heap.h"
#include "names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *identifier;
    const sprite *owner;
} claim;

static int by_identifier(const void *a, const void *b)
{
    const claim *first = a;
    const claim *second = b;
    const int order = strcmp(first->identifier, second->identifier);
    return order != 0 ? order : strcmp(first->owner->name, second->owner->name);
}

static void put_sprite_names(buffer *out, const bake *b)
{
    claim *claims = allocate(b->count, sizeof *claims);
    put_text(out, "enum {\n");
    for (size_t i = 0; i < b->count; i++) {
        claims[i] = (claim){name_as_identifier(b->sprites[i].name), &b->sprites[i]};
        put_code(out, b, "    ^_SPRITE_");
        put_text(out, "%s,\n", claims[i].identifier);
    }
    put_code(out, b, "    ^_SPRITES\n};\n\n");

    qsort(claims, b->count, sizeof *claims, by_identifier);
    for (const claim *c = claims + 1; c < claims + b->count; c++) {
        if (strcmp(c[-1].identifier, c->identifier) == 0) {
            fail("%s and %s would both be %s_SPRITE_%s in C; rename one", c[-1].owner->path,
                 c->owner->path, name_as_identifier(b->settings.prefix), c->identifier);
        }
    }
}

static void put_constants(buffer *out, const bake *b)
{
    const settings *s = &b->settings;
    put_code(out, b, "#define ^_WIDTH %d\n#define ^_HEIGHT %d\n#define ^_PAGES %d\n",
             b->page_size.w, b->page_size.h, b->page_count);
    put_code(out, b, "#define ^_PAGE_SIZE %zu /* bytes, as %s in the layout %s */\n",
             b->pages[0].encoded.size, name_of_format(s->format),
             name_of_layout(s->machine.layout));
    for (unsigned level = 1; level <= s->levels; level++) {
        put_code(out, b, "#define ^_MIP%u_OFFSET %zu\n", level, b->level_offsets[level]);
    }
    if (s->machine.mask_format != NULL) {
        put_code(out, b, "#define ^_MASK_OFFSET %zu\n", b->mask_offset);
    }
    if (s->format->indexed) {
        put_code(out, b, "#define ^_COLORS %d\n", b->palette_count);
    }
    const cby_uv_config *uv = &s->machine.uv;
    if (uv->in_texels) {
        put_code(out, b, "#define ^_UV_TEXEL %lu /* UVs count texels in these steps */\n\n",
                 1UL << uv->fraction_bits);
    } else {
        put_code(out, b, "#define ^_UV_ONE %" PRIu32 " /* the UV of a page's far edge */\n\n",
                 uv->one == 0 ? UINT32_C(65536) : uv->one);
    }
}

static const char *uv_type(const cby_uv_config *uv)
{
    if (uv->bits == 0 || uv->bits > 16) {
        return "int32_t";
    }
    return uv->is_signed ? "int16_t" : "uint16_t";
}

static void put_sprite_type(buffer *out, const bake *b)
{
    put_text(out, "typedef struct {\n"
                  "    uint16_t x, y, w, h; /* as it lies on its page, without the gutter */\n"
                  "    uint16_t page;\n"
                  "    uint16_t rotated;   /* it lies a quarter turn clockwise */\n"
                  "    uint16_t left, top; /* in its source, if it was trimmed */\n"
                  "    uint16_t source_width, source_height;\n");
    if (b->settings.machine.shapes != NULL) {
        put_text(out, "    uint16_t shape_w, shape_h; /* of the hardware sprite that shows it */\n"
                      "    uint32_t tile;             /* its first, in units of 32 bytes */\n");
    } else {
        put_text(out,
                 "    %s uv[4][2]; /* u and v of each corner, clockwise from the image's top left "
                 "*/\n",
                 uv_type(&b->settings.machine.uv));
    }
    put_code(out, b, "} @_sprite;\n\n");
}

static void put_declarations(buffer *out, const bake *b, buffer stored)
{
    put_code(out, b,
             "extern const @_sprite @_sprites[^_SPRITES];\n"
             "extern const char *const @_names[^_SPRITES];\n"
             "extern const uint8_t *const @_pages[^_PAGES]; /* aligned to %u bytes */\n",
             data_alignment(b));
    if (b->settings.format->indexed) {
        put_code(out, b,
                 "extern const uint8_t @_palette[%zu]; /* as %s */\n"
                 "extern const uint8_t @_colors[4 * ^_COLORS]; /* the same, as R, G, B, A */\n",
                 b->encoded_palette.size, name_of_format(b->settings.machine.palette_format));
    }
    if (stored.size > 0) {
        put_code(out, b, "extern const uint8_t @_pool[%zu]; /* for cby_stored_open() */\n",
                 stored.size);
    }
}

static void put_image_function(buffer *out, const bake *b)
{
    const settings *s = &b->settings;
    /* Hardware shows a whole shape: without its padding, a reused place would show old texels. */
    const bool padded = s->machine.shapes != NULL;
    put_code(out, b,
             "\n#ifdef CUBBY_TEXEL_H\n"
             "/* A sprite %s. This is here if cubby.h was included first. */\n"
             "static inline cby_image @_image(unsigned index)\n{\n"
             "    const @_sprite *sprite = &@_sprites[index];\n"
             "    cby_image image = cby_surface_image(NULL);\n"
             "    image.format = CBY_FORMAT_%s;\n"
             "    image.layout = CBY_LAYOUT_%s;\n",
             padded ? "padded to its shape" : "as it lies on its page",
             name_as_identifier(name_of_format(s->format)),
             name_as_identifier(name_of_layout(s->machine.layout)));
    if (s->format->indexed) {
        put_code(out, b,
                 "    image.palette = (const cby_color *)(const void *)@_colors;\n"
                 "    image.palette_count = ^_COLORS;\n");
    }
    if (s->machine.runs) {
        put_code(out, b,
                 "    image.texels = @_pages[0] + 32 * sprite->tile;\n"
                 "    image.width = sprite->shape_w;\n"
                 "    image.height = sprite->shape_h;\n");
    } else {
        put_code(out, b,
                 "    image.texels = @_pages[sprite->page];\n"
                 "    image.width = ^_WIDTH;\n"
                 "    image.height = ^_HEIGHT;\n"
                 "    const cby_rect rect = {sprite->x, sprite->y, %s};\n"
                 "    (void)cby_image_crop(&image, rect, &image);\n",
                 padded ? "sprite->shape_w, sprite->shape_h" : "sprite->w, sprite->h");
    }
    put_text(out, "    return image;\n}\n#endif\n");
}

buffer make_c_header(const bake *b, buffer stored)
{
    buffer out = {0};
    put_code(&out, b,
             GENERATED_NOTICE "#ifndef ^_BAKED_H\n#define ^_BAKED_H\n\n#include <stdint.h>\n\n"
                              "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
    put_constants(&out, b);
    put_sprite_names(&out, b);
    put_sprite_type(&out, b);
    if (b->settings.emit[EMIT_C]) {
        put_declarations(&out, b, stored);
        put_image_function(&out, b);
    } else {
        put_text(&out, "static ");
        put_sprite_table(&out, b);
    }
    put_text(&out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
    return out;
}
