#include "placer.h"

typedef struct {
    pack_spot spot;
    uint16_t item;
    uint8_t rotated;
} pack_choice;

/* The best place for any waiting item among queue[from] to queue[to - 1]. */
static pack_choice choose_among(pack_sheet *sheet, const pack_placer *placer, void *state,
                                size_t from, size_t to)
{
    pack_choice choice = {0};
    for (size_t i = from; i < to; i++) {
        const uint16_t item = sheet->queue.items[i];
        for (uint8_t rotated = 0; rotated < 2 && !sheet->places[item].placed; rotated++) {
            const pack_shape shape = sheet->pieces[item].shapes[rotated];
            if (shape.w == 0 || shape.w > sheet->width || shape.h > sheet->height) {
                continue;
            }
            pack_spot spot = {0};
            placer->find(state, shape, &spot);
            if (spot.cell.w != 0 && beats_spot(spot.score, &choice.spot)) {
                choice = (pack_choice){spot, item, rotated};
            }
            sheet->work += 12;
        }
    }
    return choice;
}

void cby__place_queue(pack_sheet *sheet, const pack_placer *placer, void *state)
{
    const bool afresh = sheet->method->order == CBY_ORDER_BEST_FIT;
    const size_t count = sheet->queue.count;
    for (size_t i = 0; i < count; i++) {
        const pack_choice choice =
            choose_among(sheet, placer, state, afresh ? 0 : i, afresh ? count : i + 1);
        const cby_rect cell = choice.spot.cell;
        if (cell.w != 0) {
            placer->take(state, &choice.spot);
            sheet->places[choice.item] =
                (pack_place){cell.x, cell.y, sheet->page, choice.rotated, 1};
        } else if (afresh) {
            break;
        }
    }
}
