/* Skyline, best fit: one pass of the mason. */
#include "mason.h"

static void fill_skyline(pack_sheet *sheet)
{
    void *scratch = sheet->scratch;
    pack_mason mason;
    cby__mason_open(&mason, sheet, sheet->queue.count, &scratch);
    mason.rule = RULE_LEVEL | RULE_TALL;
    cby__mason_begin(&mason, sheet->method->order);
    cby__mason_build(&mason, 0, 0);
}

const cby_packer cby_packer_skyline = {.fill = fill_skyline,
                                       .fixed_bytes = MASON_FIXED_BYTES,
                                       .bytes_per_item = MASON_BYTES,
                                       .bytes_per_rotated_item = MASON_ROTATED_BYTES};
