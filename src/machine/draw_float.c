#include "cubby/draw.h"

#define FLOAT_SIGN (UINT32_C(1) << 31)

enum { FLOAT_BIAS = 127, FLOAT_FRACTION_BITS = 23 };

uint32_t cby_float_bits(int32_t value, uint8_t fraction_bits)
{
    uint32_t magnitude = value < 0 ? 0 - (uint32_t)value : (uint32_t)value;
    int exponent = FLOAT_BIAS + 31 - fraction_bits;
    for (int shift = 16; shift > 0; shift >>= 1) {
        if (magnitude >> (32 - shift) == 0) {
            magnitude <<= shift;
            exponent -= shift;
        }
    }
    if (magnitude == 0 || exponent <= 0) {
        return 0;
    }
    /* The leading one, and any carry from rounding, add themselves to the exponent. */
    const uint32_t kept = magnitude >> 8;
    const uint32_t rounded = kept + (((magnitude & 0xFF) + 0x7F + (kept & 1)) >> 8);
    return (value < 0 ? FLOAT_SIGN : 0) |
           (((uint32_t)(exponent - 1) << FLOAT_FRACTION_BITS) + rounded);
}
