#include "rework.h"

#include "order.h"

enum {
    FEWEST_LOOSE = 12, /* about how many items the shallowest round sets loose */
    FEWEST_KINDS = 32,
    CROSSWISE_PERCENT = 20
};

/* An item's cell as the mason sees it. */
static cby_rect mason_cell(const pack_sheet *sheet, uint16_t item, bool crosswise)
{
    const pack_place place = sheet->places[item];
    const pack_shape shape = sheet->pieces[item].shapes[place.rotated];
    const uint16_t y = (uint16_t)(place.y - sheet->ground);
    return crosswise ? (cby_rect){y, place.x, shape.h, shape.w}
                     : (cby_rect){place.x, y, shape.w, shape.h};
}

void cby__rework_open(pack_rework *rework, pack_sheet *sheet)
{
    const size_t count = sheet->queue.count;
    const size_t outline_size = (2 * count + OUTLINE_SPARE_STEPS) * sizeof(pack_step);
    void *scratch = sheet->scratch;
    *rework = (pack_rework){.sheet = sheet, .all = sheet->queue};
    rework->held = take_scratch(&scratch, count * sizeof(pack_place));
    rework->wall_steps = take_scratch(&scratch, outline_size);
    rework->climb.frozen.outline.steps = take_scratch(&scratch, outline_size);
    rework->climb.frozen.left = take_scratch(&scratch, count * sizeof(uint16_t));
    rework->loose = take_scratch(&scratch, count * sizeof(uint16_t));
    rework->scratch = scratch;
    rework->most_halvings = log2_u32((uint32_t)count / FEWEST_LOOSE);
    cby__rework_forget(rework);
}

void cby__rework_forget(pack_rework *rework)
{
    for (size_t i = 0; i < rework->all.count; i++) {
        rework->held[i] = (pack_place){0};
    }
    rework->held_area = 0;
    rework->idle = 0;
    rework->halvings = 0;
}

/* Unplaces what lies outside the page, and returns the area of the rest. */
static uint32_t crop_layout(const pack_rework *rework)
{
    pack_sheet *sheet = rework->sheet;
    uint32_t area = 0;
    for (size_t i = 0; i < rework->all.count; i++) {
        pack_place *place = &sheet->places[rework->all.items[i]];
        const pack_shape shape = sheet->pieces[rework->all.items[i]].shapes[place->rotated];
        place->placed = place->placed && place->y >= sheet->ground &&
                        place->x + shape.w <= sheet->width && place->y + shape.h <= sheet->height;
        area += place->placed ? shape_area(shape) : 0;
    }
    sheet->work += UINT32_C(4) * rework->all.count;
    return area;
}

static void hold_layout(pack_rework *rework, uint32_t area)
{
    for (size_t i = 0; i < rework->all.count; i++) {
        rework->held[i] = rework->sheet->places[rework->all.items[i]];
    }
    rework->held_area = area;
}

void cby__rework_hold(pack_rework *rework)
{
    hold_layout(rework, crop_layout(rework));
    rework->idle = 0;
    rework->halvings = rework->most_halvings;
}

void cby__rework_close(const pack_rework *rework)
{
    for (size_t i = 0; i < rework->all.count; i++) {
        rework->sheet->places[rework->all.items[i]] = rework->held[i];
    }
}

/* Makes the frozen outline of the held items that begin before the line, and queues the rest. */
static void clear_beyond(pack_rework *rework, uint16_t line, bool crosswise)
{
    pack_sheet *sheet = rework->sheet;
    const size_t count = rework->all.count;
    uint32_t *keys = rework->scratch;
    pack_list kept = {(uint16_t *)(keys + count), 0}; /* of places in `all` */
    cby__rework_close(rework);
    sheet->queue = (pack_list){rework->loose, 0};
    for (uint16_t i = 0; i < count; i++) {
        const uint16_t item = rework->all.items[i];
        keys[i] = mason_cell(sheet, item, crosswise).y;
        if (sheet->places[item].placed && keys[i] < line) {
            kept.items[kept.count++] = i;
        } else {
            sheet->queue.items[sheet->queue.count++] = item;
        }
    }
    cby__sort_by_key(kept, keys, kept.items + count);

    pack_outline *outline = &rework->climb.frozen.outline;
    *outline = flat_outline(outline->steps, mason_page(sheet, crosswise).w, 0);
    for (size_t i = 0; i < kept.count; i++) {
        const cby_rect cell = mason_cell(sheet, rework->all.items[kept.items[i]], crosswise);
        cby__outline_set(outline, cby__outline_step_at(outline, cell.x), cell.x, cell.w,
                         (uint16_t)(cell.y + cell.h));
    }
    sheet->work += UINT32_C(5) * rework->all.count + UINT32_C(26) * kept.count;
}

static void begin_round(pack_rework *rework, uint16_t line, bool crosswise)
{
    pack_sheet *sheet = rework->sheet;
    pack_mason *mason = &rework->climb.mason;
    clear_beyond(rework, line, crosswise);
    /* Large kinds are split, or a set with few sizes would have no order to search. */
    cby__mason_open(mason, sheet, (uint16_t)(1 + sheet->queue.count / FEWEST_KINDS),
                    rework->scratch);
    mason->crosswise = crosswise;
    mason->wall.outline.steps = rework->wall_steps;
}

static bool end_round(pack_rework *rework)
{
    const bool complete = rework->climb.mason.wall.waiting == 0;
    const uint32_t area = crop_layout(rework);
    rework->sheet->queue = rework->all;
    rework->idle = area > rework->held_area ? 0 : (uint16_t)(rework->idle + 1);
    if (complete || area >= rework->held_area) {
        hold_layout(rework, area);
    }
    return complete;
}

bool cby__rework_pass(pack_rework *rework, unsigned number)
{
    begin_round(rework, 0, number >= CLIMB_STARTS);
    cby__climb_pass(&rework->climb, number % CLIMB_STARTS);
    return end_round(rework);
}

bool cby__rework_round(pack_rework *rework)
{
    const bool crosswise = climb_random(&rework->climb, 100) < CROSSWISE_PERCENT;
    const uint32_t height = mason_page(rework->sheet, crosswise).h;
    const uint32_t eighths = 6U + climb_random(&rework->climb, 6);
    const uint32_t depth =
        rework->halvings == 0 ? height : (height * eighths / 8 >> rework->halvings) + 1;
    begin_round(rework, (uint16_t)(height - min_u32(depth, height)), crosswise);
    cby__climb(&rework->climb);
    rework->halvings =
        rework->halvings != 0 ? (uint8_t)(rework->halvings - 1) : rework->most_halvings;
    return end_round(rework);
}
