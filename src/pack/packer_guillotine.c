/* Guillotine: each item takes the corner of a free rectangle, and one cut divides the rest. */
#include "spaces.h"

static void find_to_cut(void *state, pack_shape shape, pack_spot *best)
{
    const pack_spaces *spaces = state;
    cby__spaces_find(spaces, shape, fit_of(spaces->sheet->method), best);
}

static void take_by_cutting(void *state, const pack_spot *spot)
{
    pack_spaces *spaces = state;
    cby__spaces_cut(spaces, spot, spaces->sheet->method->cut);
}

static void fill_by_guillotine(pack_sheet *sheet)
{
    static const pack_placer placer = {find_to_cut, take_by_cutting};
    void *scratch = sheet->scratch;
    pack_spaces spaces = cby__spaces_make(sheet, &scratch, sheet->queue.count + 1U);
    const uint16_t room = (uint16_t)(sheet->height - sheet->ground);
    cby__spaces_add(&spaces, (cby_rect){0, sheet->ground, sheet->width, room});
    cby__place_queue(sheet, &placer, &spaces);
}

const cby_packer cby_packer_guillotine = {.fill = fill_by_guillotine,
                                          .fixed_bytes = sizeof(cby_rect),
                                          .bytes_per_item = sizeof(cby_rect),
                                          .bytes_per_rotated_item = sizeof(cby_rect),
                                          .default_fit = CBY_FIT_BEST_SHORT_SIDE};
