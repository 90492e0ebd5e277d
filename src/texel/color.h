/* Between a format's values and colours. A colour travels as r | g << 8 | b << 16 | a << 24. */
#ifndef CUBBY_TEXEL_COLOR_H
#define CUBBY_TEXEL_COLOR_H

#include <stdbool.h>

#include "cubby/formats.h"

#define COLOR_ALPHA UINT32_C(0xFF000000)
#define COLOR_WHITE UINT32_C(0x00FFFFFF)

static inline uint32_t color_pack(const cby_color *color)
{
    return color->r | (uint32_t)color->g << 8 | (uint32_t)color->b << 16 | (uint32_t)color->a << 24;
}

/* a * b / 255, rounded to nearest, for a and b up to 255. */
static inline uint32_t color_scale(uint32_t a, uint32_t b)
{
    const uint32_t product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/* The largest value of 1 to 32 bits. */
static inline uint32_t largest_value(unsigned bits)
{
    return UINT32_MAX >> (32 - bits);
}

bool cby__format_is_sound(const cby_format *format);

/* In place, for a format that is not indexed. */
void cby__decode(const cby_format *format, uint32_t *values, size_t count);
void cby__encode(const cby_format *format, uint32_t *values, size_t count);

/* The same by the format's channels alone, for rules that build on them. */
uint32_t cby__decode_channels(const cby_format *format, uint32_t value);
uint32_t cby__encode_channels(const cby_format *format, uint32_t color);

#endif
