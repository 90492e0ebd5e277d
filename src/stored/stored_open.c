/* Checking a stored pool. A right checksum is not trusted to mean sound tables. */
#include "stored_format.h"

/* Half a byte at a time, which needs a table of 64 bytes in place of 1 KB. */
uint32_t cby__stored_checksum(const uint8_t *bytes, size_t size)
{
    static const uint32_t remainders[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC,
                                            0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
                                            0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                            0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        sum = sum >> 4 ^ remainders[sum & 15];
        sum = sum >> 4 ^ remainders[sum & 15];
    }
    return ~sum;
}

static cby_status check_envelope(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < STORED_MAGIC_SIZE && i < size; i++) {
        if (bytes[i] != (uint8_t)STORED_MAGIC[i]) {
            return CBY_ERR_CORRUPT;
        }
    }
    if (size >= STORED_AT_VERSION + 2 && stored_u16(bytes + STORED_AT_VERSION) != STORED_VERSION) {
        return stored_u16(bytes + STORED_AT_VERSION) == 0 ? CBY_ERR_CORRUPT : CBY_ERR_VERSION;
    }
    if (size < STORED_HEADER_SIZE || size < stored_u32(bytes + STORED_AT_SIZE)) {
        return CBY_ERR_TRUNCATED;
    }
    const size_t own_size = (size_t)stored_u32(bytes + STORED_AT_SIZE);
    if (own_size < STORED_HEADER_SIZE + STORED_CHECKSUM_SIZE) {
        return CBY_ERR_CORRUPT;
    }
    const size_t summed = own_size - STORED_CHECKSUM_SIZE;
    return cby__stored_checksum(bytes, summed) == stored_u32(bytes + summed) ? CBY_OK
                                                                             : CBY_ERR_CORRUPT;
}

static cby_stored read_stored_header(const uint8_t *bytes)
{
    return (cby_stored){.bytes = bytes,
                        .format_name = (const char *)bytes + STORED_AT_FORMAT,
                        .layout_name = (const char *)bytes + STORED_AT_LAYOUT,
                        .page_size = stored_u32(bytes + STORED_AT_PAGE_SIZE),
                        .width = stored_u16(bytes + STORED_AT_WIDTH),
                        .height = stored_u16(bytes + STORED_AT_HEIGHT),
                        .pages = stored_u16(bytes + STORED_AT_PAGES),
                        .sprites = stored_u16(bytes + STORED_AT_SPRITES),
                        .gutter = bytes[STORED_AT_GUTTER],
                        .levels = bytes[STORED_AT_LEVELS],
                        .premultiplied = bytes[STORED_AT_PREMULTIPLIED]};
}

/* The tables end before the texels, with a zero that ends every name; the pages fill the rest. */
static bool sections_are_sound(const cby_stored *stored)
{
    const uint8_t *bytes = stored->bytes;
    const uint32_t texels = stored_u32(bytes + STORED_AT_TEXELS);
    uint32_t end = stored_u32(bytes + STORED_AT_SIZE) - STORED_CHECKSUM_SIZE;
    for (uint16_t page = 0; page < stored->pages; page++) {
        if (stored->page_size > end) {
            return false;
        }
        end -= stored->page_size;
    }
    return texels == end && stored_order_at(bytes, stored->sprites) < texels &&
           bytes[texels - 1] == 0;
}

static bool stored_header_is_sound(const cby_stored *stored)
{
    return stored->width != 0 && stored->height != 0 && stored->pages != 0 &&
           stored_u16(stored->bytes + STORED_AT_COLORS) <= 256 &&
           stored->format_name[STORED_LABEL_SIZE - 1] == '\0' &&
           stored->layout_name[STORED_LABEL_SIZE - 1] == '\0' && sections_are_sound(stored);
}

/* Steps that go down and get narrower are what bounds the nodes of a resume. */
static bool stairs_are_sound(const cby_stored *stored)
{
    for (uint16_t page = 0; page < stored->pages; page++) {
        cby_rect above = {0, 0, stored->width, 0};
        for (unsigned i = 0; i < STORED_STEPS; i++) {
            const cby_rect step = stored_step(stored->bytes, page, i);
            if (step.w > above.w || step.h < above.h || step.h > stored->height) {
                return false;
            }
            above = step;
        }
    }
    return true;
}

/* Which puts it on its page, too. */
static bool is_under_stairs(const cby_stored *stored, const cby_region *region)
{
    const cby_rect rect = region->rect;
    for (unsigned i = 0; i < STORED_STEPS && region->page < stored->pages; i++) {
        const cby_rect step = stored_step(stored->bytes, region->page, i);
        if ((uint32_t)rect.x + rect.w <= step.w && (uint32_t)rect.y + rect.h <= step.h) {
            return true;
        }
    }
    return false;
}

static bool read_sound_sprite(const cby_stored *stored, uint16_t index, cby_stored_sprite *out)
{
    const uint8_t *bytes = stored->bytes;
    if (index >= stored->sprites ||
        stored_u32(bytes + stored_record_at(bytes, index) + RECORD_AT_NAME) >=
            stored_u32(bytes + STORED_AT_TEXELS)) {
        return false;
    }
    cby__stored_read_sprite(bytes, index, out);
    return out->region.rotated <= 1 && is_under_stairs(stored, &out->region);
}

/* Names that strictly rise also show that the order visits every sprite once. */
static bool sprites_are_sound(const cby_stored *stored)
{
    const char *before = "";
    for (uint16_t rank = 0; rank < stored->sprites; rank++) {
        cby_stored_sprite sprite;
        if (!read_sound_sprite(stored, stored_index_of_rank(stored->bytes, rank), &sprite) ||
            cby__stored_compare(before, sprite.name) >= 0) {
            return false;
        }
        before = sprite.name;
    }
    return true;
}

cby_status cby_stored_open(cby_stored *stored, const void *bytes, size_t size)
{
    if (stored == NULL || bytes == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_status status = check_envelope(bytes, size);
    if (status != CBY_OK) {
        return status;
    }
    const cby_stored view = read_stored_header(bytes);
    if (!stored_header_is_sound(&view) || !stairs_are_sound(&view) || !sprites_are_sound(&view)) {
        return CBY_ERR_CORRUPT;
    }
    *stored = view;
    return CBY_OK;
}
