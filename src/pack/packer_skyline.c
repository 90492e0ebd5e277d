/* Skyline, best fit: one pass of the mason. */
#include "mason.h"

static void fill_skyline(pack_sheet *sheet)
{
    void *scratch = sheet->scratch;
    pack_step *steps = take_scratch(&scratch, ((size_t)sheet->queue.count + OUTLINE_SPARE_STEPS) *
                                                  sizeof(pack_step));
    pack_mason mason;
    cby__mason_open(&mason, sheet, sheet->queue.count, scratch);
    mason.wall.outline = flat_outline(steps, sheet->width, 0);
    mason.rule = GAP_RULE_LEVEL | GAP_RULE_TALL;
    cby__mason_begin(&mason, sheet->method->order);
    cby__mason_build(&mason, 0, UINT64_MAX);
}

const cby_packer cby_packer_skyline = {
    .fill = fill_skyline,
    .fixed_bytes = MASON_FIXED_BYTES + OUTLINE_SPARE_STEPS * sizeof(pack_step),
    .bytes_per_item = MASON_BYTES + sizeof(pack_step),
    .bytes_per_rotated_item = MASON_ROTATED_BYTES + sizeof(pack_step)};
