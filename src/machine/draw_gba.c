#include "cubby/draw.h"
#include "cubby/machine.h"

cby_status cby_gba_attributes(uint16_t w, uint16_t h, uint8_t flip, uint16_t attributes[2])
{
    /* By shape (square, wide, tall), then by size. */
    static const cby_shape sizes[12] = {{8, 8},   {16, 16}, {32, 32}, {64, 64}, {16, 8},  {32, 8},
                                        {32, 16}, {64, 32}, {8, 16},  {8, 32},  {16, 32}, {32, 64}};
    if (attributes == NULL || flip > (CBY_FLIP_X | CBY_FLIP_Y)) {
        return CBY_ERR_ARGUMENT;
    }
    for (unsigned i = 0; i < 12; i++) {
        if (sizes[i].w == w && sizes[i].h == h) {
            attributes[0] = (uint16_t)(i / 4 << 14);
            attributes[1] = (uint16_t)(i % 4 << 14 | (unsigned)flip << 12);
            return CBY_OK;
        }
    }
    return CBY_ERR_RANGE;
}
