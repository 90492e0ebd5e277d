/* Uniform slots alone: a list of the free ones, and no tree. */
#include "cubby/slots.h"

#include "../core/arena.h"
#include "../core/handle.h"

/* Slots are linked by column and row, since to get those from an index would take a division. */
typedef struct {
    uint16_t column, row;
} slot_link;

typedef struct {
    uint16_t generation;
    /* Live: this slot. Free: the next free one, with a row past the grid for none. */
    slot_link link;
} slot_record;

struct cby_slots {
    cby_slots_config config;
    slot_link first_free;
    slot_record records[];
};

STATIC_CHECK(slots_fit_their_size,
             CBY_SLOTS_SIZE(0) >= sizeof(cby_slots) + ARENA_SLACK &&
                 CBY_SLOTS_SIZE(1) - CBY_SLOTS_SIZE(0) == sizeof(slot_record));

static uint32_t slot_pitch(uint16_t side, uint8_t gutter)
{
    return side + (uint32_t)2 * gutter;
}

static uint32_t slot_count(const cby_slots_config *config)
{
    return (uint32_t)config->slot_columns * config->slot_rows;
}

static bool grid_side_is_valid(uint16_t side, uint16_t count, uint8_t gutter)
{
    const uint32_t pitch = slot_pitch(side, gutter);
    return side != 0 && count != 0 && (pitch | pitch * count) >> 16 == 0;
}

size_t cby_slots_size(const cby_slots_config *config)
{
    if (config == NULL || slot_count(config) >> 16 != 0 ||
        !grid_side_is_valid(config->slot_width, config->slot_columns, config->gutter) ||
        !grid_side_is_valid(config->slot_height, config->slot_rows, config->gutter)) {
        return 0;
    }
    return arena_size((uint32_t)CBY_SLOTS_SIZE(slot_count(config)));
}

cby_status cby_slots_init(cby_slots **slots, void *arena, size_t size,
                          const cby_slots_config *config)
{
    const cby_status status = arena_check(arena, size, slots == NULL ? 0 : cby_slots_size(config));
    if (status != CBY_OK) {
        return status;
    }
    cby_slots *const grid = arena_start(arena);
    slot_link next = {0, 0};
    grid->config = *config;
    grid->first_free = next;
    for (slot_record *record = grid->records; next.row < config->slot_rows; record++) {
        if (++next.column == config->slot_columns) {
            next.column = 0;
            next.row++;
        }
        record->generation = 0;
        record->link = next;
    }
    *slots = grid;
    return CBY_OK;
}

/* Takes the first free slot, or frees a live one: either way its link and the list's head swap. */
static void toggle_slot(cby_slots *slots, slot_record *record)
{
    /* A field at a time: for Thumb, gcc copies these structs by calling memcpy. */
    const uint16_t column = record->link.column;
    const uint16_t row = record->link.row;
    record->link.column = slots->first_free.column;
    record->link.row = slots->first_free.row;
    slots->first_free.column = column;
    slots->first_free.row = row;
    record->generation++;
}

cby_status cby_slots_alloc(cby_slots *slots, uint16_t w, uint16_t h, cby_region *out)
{
    if (slots == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_slots_config *const config = &slots->config;
    const slot_link at = slots->first_free;
    if (w > config->slot_width || h > config->slot_height) {
        return CBY_ERR_TOO_LARGE;
    }
    if (at.row == config->slot_rows) {
        return CBY_ERR_FULL;
    }
    const uint16_t index = (uint16_t)(at.row * config->slot_columns + at.column);
    const uint8_t gutter = config->gutter;
    toggle_slot(slots, &slots->records[index]);
    out->rect.x = (uint16_t)(at.column * slot_pitch(config->slot_width, gutter) + gutter);
    out->rect.y = (uint16_t)(at.row * slot_pitch(config->slot_height, gutter) + gutter);
    out->rect.w = w;
    out->rect.h = h;
    out->handle = handle_of(index, slots->records[index].generation);
    out->page = 0;
    out->rotated = 0;
    return CBY_OK;
}

cby_status cby_slots_free(cby_slots *slots, cby_handle handle)
{
    if (slots == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const uint16_t index = CBY_INDEX(handle);
    if (index >= slot_count(&slots->config) ||
        !handle_matches(handle, slots->records[index].generation)) {
        return CBY_ERR_STALE;
    }
    toggle_slot(slots, &slots->records[index]);
    return CBY_OK;
}
