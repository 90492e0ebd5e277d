/* Looking up the sprites of a stored pool. */
#include "stored_format.h"

int cby__stored_compare(const char *a, const char *b)
{
    while (*a != '\0' && *a == *b) {
        a++;
        b++;
    }
    return (uint8_t)*a - (uint8_t)*b;
}

void cby__stored_read_sprite(const uint8_t *bytes, uint16_t index, cby_stored_sprite *out)
{
    const uint8_t *record = bytes + stored_record_at(bytes, index);
    out->name = (const char *)bytes + stored_u32(record + RECORD_AT_NAME);
    out->region.rect.x = stored_u16(record + RECORD_AT_X);
    out->region.rect.y = stored_u16(record + RECORD_AT_Y);
    out->region.rect.w = stored_u16(record + RECORD_AT_W);
    out->region.rect.h = stored_u16(record + RECORD_AT_H);
    out->region.handle = 0;
    out->region.page = stored_u16(record + RECORD_AT_PAGE);
    out->region.rotated = record[RECORD_AT_ROTATED];
    out->index = index;
    out->left = stored_u16(record + RECORD_AT_LEFT);
    out->top = stored_u16(record + RECORD_AT_TOP);
    out->source_width = stored_u16(record + RECORD_AT_SOURCE_WIDTH);
    out->source_height = stored_u16(record + RECORD_AT_SOURCE_HEIGHT);
}

cby_status cby_stored_lookup(const cby_stored *stored, uint16_t index, cby_stored_sprite *out)
{
    if (!stored_is_open(stored) || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    if (index >= stored->sprites) {
        return CBY_ERR_NOT_FOUND;
    }
    cby__stored_read_sprite(stored->bytes, index, out);
    return CBY_OK;
}

cby_status cby_stored_find(const cby_stored *stored, const char *name, cby_stored_sprite *out)
{
    if (!stored_is_open(stored) || name == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    uint32_t low = 0;
    uint32_t high = stored->sprites;
    while (low < high) {
        const uint32_t middle = (low + high) >> 1;
        cby_stored_sprite sprite;
        cby__stored_read_sprite(stored->bytes, stored_index_of_rank(stored->bytes, middle),
                                &sprite);
        const int order = cby__stored_compare(sprite.name, name);
        if (order == 0) {
            *out = sprite;
            return CBY_OK;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return CBY_ERR_NOT_FOUND;
}
