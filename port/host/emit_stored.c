/* Writes what src/stored reads. */
#include "emit.h"

#include "formats.h"
#include "stairs.h"

#include "../../src/stored/stored_format.h"

#include <string.h>

static void set_u16(uint8_t *at, size_t value)
{
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
}

static void set_u32(uint8_t *at, size_t value)
{
    set_u16(at, value);
    set_u16(at + 2, value >> 16);
}

static void pad_to(buffer *out, size_t alignment)
{
    put_zeros(out, (alignment - out->size % alignment) % alignment);
}

static void put_header_and_palette(buffer *out, const bake *b)
{
    const settings *s = &b->settings;
    const size_t colors = s->format->indexed ? b->palette_count : 0;
    uint8_t header[STORED_HEADER_SIZE] = STORED_MAGIC;
    set_u16(header + STORED_AT_VERSION, STORED_VERSION);
    set_u16(header + STORED_AT_SPRITES, b->count);
    set_u16(header + STORED_AT_WIDTH, b->page_size.w);
    set_u16(header + STORED_AT_HEIGHT, b->page_size.h);
    set_u16(header + STORED_AT_PAGES, b->page_count);
    set_u16(header + STORED_AT_COLORS, colors);
    header[STORED_AT_BITS] = s->format->bits;
    header[STORED_AT_GUTTER] = s->pack.gutter;
    header[STORED_AT_LEVELS] = s->levels;
    header[STORED_AT_PREMULTIPLIED] = s->premultiply;
    strncpy((char *)header + STORED_AT_FORMAT, name_of_format(s->format), STORED_LABEL_SIZE - 1);
    strncpy((char *)header + STORED_AT_LAYOUT, name_of_layout(s->machine.layout),
            STORED_LABEL_SIZE - 1);
    put_bytes(out, header, sizeof header);
    put_bytes(out, b->palette, colors * STORED_COLOR_SIZE);
}

static void put_u16(buffer *out, size_t value)
{
    put_zeros(out, 2);
    set_u16(out->bytes + out->size - 2, value);
}

static void put_stairs(buffer *out, const bake *b)
{
    for (size_t number = 0; number < b->page_count; number++) {
        extent steps[STORED_STEPS];
        find_stairs(b, number, steps, STORED_STEPS);
        for (size_t i = 0; i < STORED_STEPS; i++) {
            put_u16(out, steps[i].w);
            put_u16(out, steps[i].h);
        }
    }
}

static void put_record(buffer *out, const sprite *s, size_t name_offset)
{
    uint8_t record[STORED_RECORD_SIZE] = {0};
    set_u32(record + RECORD_AT_NAME, name_offset);
    set_u16(record + RECORD_AT_X, s->region.rect.x);
    set_u16(record + RECORD_AT_Y, s->region.rect.y);
    set_u16(record + RECORD_AT_W, s->region.rect.w);
    set_u16(record + RECORD_AT_H, s->region.rect.h);
    set_u16(record + RECORD_AT_PAGE, s->region.page);
    record[RECORD_AT_ROTATED] = s->region.rotated;
    set_u16(record + RECORD_AT_LEFT, s->left);
    set_u16(record + RECORD_AT_TOP, s->top);
    set_u16(record + RECORD_AT_SOURCE_WIDTH, s->source.w);
    set_u16(record + RECORD_AT_SOURCE_HEIGHT, s->source.h);
    put_bytes(out, record, sizeof record);
}

static int by_name_bytes(const void *a, const void *b)
{
    return strcmp((*(sprite *const *)a)->name, (*(sprite *const *)b)->name);
}

static void put_sprites(buffer *out, const bake *b)
{
    const size_t names_offset = stored_order_at(out->bytes, (uint32_t)b->count);
    buffer names = {0};
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        put_record(out, s, names_offset + names.size);
        put_bytes(&names, s->name, strlen(s->name) + 1);
    }
    sprite **order = sprites_sorted(b, by_name_bytes);
    for (size_t i = 0; i < b->count; i++) {
        put_u16(out, (size_t)(order[i] - b->sprites));
    }
    put_bytes(out, names.bytes, names.size);
}

static void put_texels(buffer *out, const bake *b)
{
    pad_to(out, data_alignment(b));
    set_u32(out->bytes + STORED_AT_TEXELS, out->size);
    for (size_t i = 0; i < b->page_count; i++) {
        const size_t start = out->size;
        put_bytes(out, b->pages[i].encoded.bytes, b->pages[i].encoded.size);
        pad_to(out, data_alignment(b));
        set_u32(out->bytes + STORED_AT_PAGE_SIZE, out->size - start);
    }
}

static void seal(buffer *out, const bake *b)
{
    const size_t summed = out->size;
    if (summed > UINT32_MAX - STORED_CHECKSUM_SIZE) {
        fail("%s: a stored pool holds less than 4 GB", page_path(b, 0, "pool"));
    }
    put_zeros(out, STORED_CHECKSUM_SIZE);
    set_u32(out->bytes + STORED_AT_SIZE, out->size);
    set_u32(out->bytes + summed, cby__stored_checksum(out->bytes, summed));
}

buffer make_stored_pool(const bake *b)
{
    buffer out = {0};
    put_header_and_palette(&out, b);
    put_stairs(&out, b);
    put_sprites(&out, b);
    put_texels(&out, b);
    seal(&out, b);
    return out;
}

size_t stored_page_offset(buffer stored, size_t page)
{
    return stored_u32(stored.bytes + STORED_AT_TEXELS) +
           page * stored_u32(stored.bytes + STORED_AT_PAGE_SIZE);
}
