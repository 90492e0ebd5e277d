/* The pages and the palette in the machine's own bytes. */
#include "bake.h"

#include "heap.h"

#include "../../src/core/integer.h"

/* Appends a picture, starting at a multiple of `align`, and returns where. Where no output holds
 * these bytes, only their size is worked out. */
static size_t append_encoded(const bake *b, buffer *out, const picture *p, cby_surface as,
                             uint8_t align)
{
    const bool *emit = b->settings.emit;
    as.width = p->width;
    as.height = p->height;
    if (as.layout == CBY_LAYOUT_LINEAR && as.height > 1) {
        as.stride = round_up(cby_surface_stride(&as), max_u32(b->settings.machine.row_align, 1));
    }
    const size_t size = cby_surface_size(&as);
    if (size == 0 || size > INT32_MAX - out->size) {
        fail("a page of %dx%d is too large for this format and layout", p->width, p->height);
    }
    const size_t offset = round_up((uint32_t)out->size, max_u32(align, 1));
    if (emit[EMIT_RAW] || emit[EMIT_C] || emit[EMIT_POOL]) {
        put_zeros(out, offset + size - out->size);
        as.texels = out->bytes + offset;
        picture_paint(&as, 0, 0, p, NULL);
    }
    out->size = offset + size;
    return offset;
}

static void encode_sheet(bake *b, baked_page *sheet)
{
    const cby_machine *machine = &b->settings.machine;
    const cby_surface as = {.format = b->settings.format, .layout = machine->layout};
    for (size_t level = 0; level <= b->settings.levels; level++) {
        b->level_offsets[level] =
            append_encoded(b, &sheet->encoded, &sheet->levels[level], as, machine->address_align);
    }
    if (machine->mask_format != NULL) {
        const cby_surface mask = {.format = machine->mask_format};
        b->mask_offset =
            append_encoded(b, &sheet->encoded, &sheet->levels[0], mask, machine->address_align);
    }
}

/* Each sprite is a small sheet of its own, and they follow each other in the order of names. */
static void encode_runs(bake *b)
{
    const cby_surface as = {.format = b->settings.format, .layout = b->settings.machine.layout};
    for (sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        if (is_original(s)) {
            const cby_rect rect = {s->region.rect.x, s->region.rect.y, s->shape.w, s->shape.h};
            const picture run = picture_part(&b->pages[0].levels[0], rect);
            const size_t offset = append_encoded(b, &b->pages[0].encoded, &run, as, CBY_TILE_SIZE);
            s->tile = (uint32_t)(offset / CBY_TILE_SIZE);
            release(run.texels);
        }
        s->tile = s->original->tile;
    }
}

static void number_sheet_tiles(bake *b)
{
    for (sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        uint16_t tile = 0;
        must(cby_machine_tile(&b->settings.machine, 0, &s->region, &tile), "number the tiles");
        s->tile = tile;
    }
}

void encode_pages(bake *b)
{
    const cby_machine *machine = &b->settings.machine;
    if (b->settings.format->indexed) {
        const picture colors = {.texels = b->palette, .width = b->palette_count, .height = 1};
        const cby_surface as = {.format = machine->palette_format};
        append_encoded(b, &b->encoded_palette, &colors, as, 1);
    }
    if (machine->runs) {
        encode_runs(b);
        return;
    }
    for (size_t i = 0; i < b->page_count; i++) {
        progress("encoding page", i, b->page_count);
        encode_sheet(b, &b->pages[i]);
    }
    if (machine->shapes != NULL) {
        number_sheet_tiles(b);
    }
}
