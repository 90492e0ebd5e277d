#include "settings.h"

#include "formats.h"
#include "heap.h"
#include "names.h"
#include "paths.h"
#include "picture.h"

#include "../../src/core/integer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const emit_names[EMIT_KINDS] = {"c", "h", "png", "json", "raw", "pool", "d"};

static void settle_emit(const bake_options *o, settings *s)
{
    bool has_product = false;
    for (size_t i = 0; i < o->emit.count; i++) {
        const text_list kinds = split_at_commas(o->emit.items[i]);
        for (size_t j = 0; j < kinds.count; j++) {
            const char *const *row = CHOOSE("--emit", kinds.items[j], emit_names);
            s->emit[row - emit_names] = true;
            has_product |= row != &emit_names[EMIT_D];
        }
    }
    if (!has_product) {
        s->emit[EMIT_PNG] = s->emit[EMIT_JSON] = s->emit[EMIT_H] = true;
    }
    s->emit[EMIT_H] |= s->emit[EMIT_C];
}

static const char *prefix_from(const char *name)
{
    char *prefix = text_of("%s%s", isdigit((unsigned char)name[0]) ? "atlas_" : "",
                           name_as_identifier(name_as_utf8(name)));
    for (char *c = prefix; *c != '\0'; c++) {
        *c = (char)tolower(*c);
    }
    return prefix;
}

static void settle_output(const bake_options *o, settings *s)
{
    refuse_if(o->output == NULL, "say where to write with -o OUT; see `cubby bake --help`");
    const char *base = path_base(o->output);
    if (strspn(base, ".") == strlen(base)) {
        fail_usage("-o %s: name the outputs too, as in %s", o->output,
                   path_join(o->output, "atlas"));
    }
    /* `-o atlas.png` does not mean atlas.png.png. */
    const bool named_page = has_extension(base, ".png") && strlen(base) > strlen(".png");
    s->output =
        text_of("%.*s", (int)(strlen(o->output) - (named_page ? strlen(".png") : 0)), o->output);
    s->prefix = prefix_from(o->prefix != NULL ? o->prefix : path_base(s->output));
    settle_emit(o, s);
}

static cby_depth depth_of_target(const bake_options *o, const cby_machine *machine)
{
    const cby_format *format = o->format == NULL ? NULL : format_named("--format", o->format);
    refuse_if(format != NULL && o->depth != 0, "give --format or --depth, not both");
    const uint8_t bits = format == NULL ? (uint8_t)o->depth : format->bits;
    cby_depth depth;
    if (cby_machine_depth(machine, bits, &depth) != CBY_OK) {
        buffer depths = {0};
        for (size_t i = 0; i < CBY_MACHINE_DEPTHS && machine->depths[i].format != NULL; i++) {
            put_text(&depths, "%s%d", i == 0 ? "" : ", ", machine->depths[i].format->bits);
        }
        fail_usage("--target %s has no depth of %d bits; it has: %s", o->target, bits,
                   buffer_text(&depths));
    }
    depth.format = format == NULL ? depth.format : format;
    return depth;
}

static void settle_machine(const bake_options *o, settings *s)
{
    cby_machine *machine = &s->machine;
    cby_depth depth = {CBY_FORMAT_RGBA8888, MAX_PICTURE_SIDE, MAX_PICTURE_SIDE};
    if (o->target != NULL) {
        *machine = *machine_named("--target", o->target);
        depth = depth_of_target(o, machine);
    } else {
        refuse_if(o->depth != 0, "--depth needs a --target; without one, give a --format");
        *machine = (cby_machine){.quads = 1};
        depth.format = o->format == NULL ? depth.format : format_named("--format", o->format);
    }
    memset(machine->depths, 0, sizeof machine->depths);
    machine->depths[0] = depth;
    s->format = depth.format;
    if (machine->palette_format == NULL) {
        machine->palette_format = CBY_FORMAT_RGBA8888;
    }
    if (o->layout != NULL) {
        machine->layout = layout_named("--layout", o->layout);
    }
    if (o->uv_one != 0) {
        machine->uv = (cby_uv_config){.one = o->uv_one,
                                      .bits = o->uv_one <= UINT16_MAX ? 16 : 0,
                                      .bottom_left = machine->uv.bottom_left};
    }
    const cby_surface sample = {
        .width = 8, .height = 8, .format = s->format, .layout = machine->layout};
    if (cby_surface_size(&sample) == 0) {
        fail_usage("the layout %s cannot hold the format %s", name_of_layout(machine->layout),
                   name_of_format(s->format));
    }
}

static cby_color parse_key(const char *text)
{
    const char *digits = text + (text[0] == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        fail_usage("--key: '%s' is not a colour like FF00FF", text);
    }
    const unsigned long rgb = strtoul(digits, NULL, 16);
    return (cby_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 0};
}

static void settle_texels(const bake_options *o, settings *s)
{
    static const struct gutter_name {
        const char *name;
        const cby_gutter_kind *kind;
    } kinds[] = {{"extrude", CBY_GUTTER_EXTRUDE},
                 {"clear", CBY_GUTTER_CLEAR},
                 {"wrap", CBY_GUTTER_WRAP},
                 {"gradient", CBY_GUTTER_GRADIENT}};
    if (o->gutter_kind != NULL) {
        const struct gutter_name *row = CHOOSE("--gutter-kind", o->gutter_kind, kinds);
        s->gutter_kind = row->kind;
    }
    s->has_key = o->key != NULL;
    if (s->has_key) {
        s->key = parse_key(o->key);
    }
    refuse_if(!is_power_of_two_or_zero(o->downscale), "--downscale takes a power of two");
    s->halvings = log2_u32(o->downscale);
    s->bleed = (uint8_t)o->bleed;
    s->levels = (uint8_t)o->mips;
}

static void refuse_what_cannot_work(const settings *s)
{
    refuse_if(s->pack.rotate && !s->machine.quads,
              "--rotate: this target cannot turn a sprite back");
    refuse_if(s->machine.shapes != NULL && s->pack.gutter != 0,
              "this target draws whole tiles, unfiltered: it takes no --gutter or --mips");
    refuse_if(s->machine.runs && (s->emit[EMIT_POOL] || s->pack.max_pages > 1),
              "this target has runs of tiles, not pages: it takes no --emit pool or --pages");
    refuse_if(s->bleed != 0 && s->premultiply, "--premultiply would undo --bleed: give one");
    refuse_if(s->format->indexed && (s->bleed != 0 || s->gutter_kind == CBY_GUTTER_GRADIENT),
              "--bleed and gradient gutters make new colours: they take no indexed format");
}

settings parse_settings(char **arguments)
{
    const bake_options o = parse_bake_options(arguments);
    refuse_if(o.paths.count + o.lists.count == 0,
              "name some PNG files or folders; see `cubby bake --help`");
    settings s = {.paths = o.paths,
                  .lists = o.lists,
                  .grid = o.grid,
                  .quiet = o.quiet,
                  .trim = o.trim,
                  .dedupe = o.dedupe,
                  .premultiply = o.premultiply,
                  .reindex = o.reindex};
    settle_output(&o, &s);
    settle_machine(&o, &s);
    settle_texels(&o, &s);
    settle_packing(&o, &s);
    refuse_what_cannot_work(&s);
    return s;
}
