/* Landfill: each item goes at a cursor, on the highest column under it. Rows of falling height that
 * run to and fro level each other out. */
#include "packer_landfill.h"

#include "placer.h"

/* The row that a cell this wide goes in: the present one, or else a new one. */
static landfill_row row_for(const landfill_page *page, uint16_t w)
{
    const landfill_row row = page->row;
    if (w <= page->sheet->width - row.used) {
        return row;
    }
    const bool rose = row.latest > row.first;
    return (landfill_row){.leftward = rose ? row.leftward : !row.leftward};
}

static void find_at_cursor(void *state, pack_shape shape, pack_spot *best)
{
    const landfill_page *page = state;
    const landfill_row row = row_for(page, shape.w);
    const uint16_t x =
        row.leftward ? (uint16_t)(page->sheet->width - row.used - shape.w) : row.used;
    const size_t step = cby__outline_step_at(&page->outline, x);
    const uint16_t y = highest_column(&page->outline.steps[step], (uint32_t)x + shape.w);
    if (shape.h <= page->sheet->height - y) {
        const cby_rect cell = {x, y, shape.w, shape.h};
        propose_spot(best, cell, bottom_left_score(cell), step);
    }
    page->sheet->work += 20;
}

static void take_at_cursor(void *state, const pack_spot *spot)
{
    landfill_page *page = state;
    const cby_rect cell = spot->cell;
    landfill_row row = row_for(page, cell.w);
    row.latest = (uint16_t)(cell.y + cell.h);
    row.first = row.used == 0 ? row.latest : row.first;
    row.used = (uint16_t)(row.used + cell.w);
    page->row = row;
    cby__outline_set(&page->outline, spot->source, cell.x, cell.w, row.latest);
}

bool cby__landfill_takes(landfill_page *page, uint16_t item)
{
    pack_spot spot = {0};
    for (size_t rotated = 0; rotated < 2; rotated++) {
        const pack_shape shape = page->sheet->pieces[item].shapes[rotated];
        if (shape.w != 0) {
            find_at_cursor(page, shape, &spot);
        }
    }
    return spot.cell.w != 0;
}

void cby__landfill_fill(landfill_page *page)
{
    static const pack_placer placer = {find_at_cursor, take_at_cursor};
    cby__place_queue(page->sheet, &placer, page);
}

static void fill_fresh_landfill(pack_sheet *sheet)
{
    landfill_page page = {.sheet = sheet,
                          .outline = flat_outline(sheet->scratch, sheet->width, sheet->ground)};
    cby__landfill_fill(&page);
}

const cby_packer cby_packer_landfill = {.fill = fill_fresh_landfill,
                                        .fixed_bytes = OUTLINE_SPARE_STEPS * sizeof(pack_step),
                                        .bytes_per_item = sizeof(pack_step),
                                        .bytes_per_rotated_item = sizeof(pack_step)};
