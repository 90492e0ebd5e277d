/* Shelves: each item goes on the shelf whose height it wastes least, or else on a new one. */
#include "placer.h"

/* Older shelves are closed, so that an item costs the same however many came before. */
enum { OPEN_SHELVES = 16 };

typedef struct {
    pack_sheet *sheet;
    cby_rect *rests; /* the free end of each open shelf; shelf n is at n % OPEN_SHELVES */
    uint16_t count, top;
} pack_shelves;

static void find_on_shelves(void *state, pack_shape shape, pack_spot *best)
{
    const pack_shelves *shelves = state;
    const size_t open = (size_t)min_u32(shelves->count, OPEN_SHELVES);
    for (size_t i = 0; i < open; i++) {
        const cby_rect rest = shelves->rests[i];
        if (shape.w <= rest.w && shape.h <= rest.h) {
            const pack_score score = {(uint32_t)rest.h - shape.h, rest.y};
            propose_spot(best, (cby_rect){rest.x, rest.y, shape.w, shape.h}, score, i);
        }
    }
    if (shape.h <= shelves->sheet->height - shelves->top) {
        const pack_score score = {UINT32_MAX, shape.h};
        propose_spot(best, (cby_rect){0, shelves->top, shape.w, shape.h}, score, OPEN_SHELVES);
    }
    shelves->sheet->work += open;
}

static void take_from_shelf(void *state, const pack_spot *spot)
{
    pack_shelves *shelves = state;
    size_t shelf = spot->source;
    if (shelf == OPEN_SHELVES) {
        shelf = shelves->count++ % OPEN_SHELVES;
        shelves->rests[shelf] = (cby_rect){0, shelves->top, shelves->sheet->width, spot->cell.h};
        shelves->top = (uint16_t)(shelves->top + spot->cell.h);
    }
    cby_rect *rest = &shelves->rests[shelf];
    rest->x = (uint16_t)(rest->x + spot->cell.w);
    rest->w = (uint16_t)(rest->w - spot->cell.w);
}

static void fill_shelves(pack_sheet *sheet)
{
    static const pack_placer placer = {find_on_shelves, take_from_shelf};
    pack_shelves shelves = {.sheet = sheet, .rests = sheet->scratch, .top = sheet->ground};
    cby__place_queue(sheet, &placer, &shelves);
}

const cby_packer cby_packer_shelf = {.fill = fill_shelves,
                                     .fixed_bytes = OPEN_SHELVES * sizeof(cby_rect)};
