#include "color.h"

static bool channel_fits(const cby_channel *channel, unsigned bits)
{
    return channel->bits <= 8 && channel->shift < bits && channel->bits <= bits - channel->shift;
}

bool cby__format_is_sound(const cby_format *format)
{
    const unsigned bits = format->bits;
    if (bits > (format->indexed ? 8U : 32U) || ((bits & (bits - 1)) != 0 && bits != 24)) {
        return false;
    }
    return channel_fits(&format->red, bits) && channel_fits(&format->green, bits) &&
           channel_fits(&format->blue, bits) && channel_fits(&format->alpha, bits);
}

static uint32_t absent_level(cby_channel channel)
{
    return channel.bits == 0 ? 0xFF : 0;
}

static void decode_channels(const cby_format *format, uint32_t *values, size_t count)
{
    const cby_channel r = format->red;
    const cby_channel g = format->green;
    const cby_channel b = format->blue;
    const cby_channel a = format->alpha;
    const uint32_t absent =
        absent_level(r) | absent_level(g) << 8 | absent_level(b) << 16 | absent_level(a) << 24;
    for (const uint32_t *const end = values + count; values != end; values++) {
        const uint32_t value = *values;
        *values = absent | widen_field(value >> r.shift, r.bits) |
                  widen_field(value >> g.shift, g.bits) << 8 |
                  widen_field(value >> b.shift, b.bits) << 16 |
                  widen_field(value >> a.shift, a.bits) << 24;
    }
}

void cby__decode(const cby_format *format, uint32_t *values, size_t count)
{
    if (format->decode != NULL) {
        format->decode(values, count);
    } else {
        decode_channels(format, values, count);
    }
}

static bool format_is_gray(const cby_format *format)
{
    return format->red.shift == format->green.shift && format->red.shift == format->blue.shift &&
           format->red.bits == format->green.bits && format->red.bits == format->blue.bits;
}

static uint32_t color_brightness(uint32_t color)
{
    return (77 * (color & 0xFF) + 150 * (color >> 8 & 0xFF) + 29 * (color >> 16 & 0xFF) + 128) >> 8;
}

static void encode_gray(const cby_format *format, uint32_t *values, size_t count)
{
    const cby_channel gray = format->red;
    const cby_channel alpha = format->alpha;
    for (const uint32_t *const end = values + count; values != end; values++) {
        const uint32_t color = *values;
        *values = narrow_level(color >> 24, alpha.bits) << alpha.shift;
        if (gray.bits != 0) {
            *values |= narrow_level(color_brightness(color), gray.bits) << gray.shift;
        }
    }
}

static void encode_channels(const cby_format *format, uint32_t *values, size_t count)
{
    const cby_channel r = format->red;
    const cby_channel g = format->green;
    const cby_channel b = format->blue;
    const cby_channel a = format->alpha;
    for (const uint32_t *const end = values + count; values != end; values++) {
        const uint32_t color = *values;
        *values = narrow_level(color, r.bits) << r.shift |
                  narrow_level(color >> 8, g.bits) << g.shift |
                  narrow_level(color >> 16, b.bits) << b.shift |
                  narrow_level(color >> 24, a.bits) << a.shift;
    }
}

void cby__encode(const cby_format *format, uint32_t *values, size_t count)
{
    if (format->encode != NULL) {
        format->encode(values, count);
    } else if (format_is_gray(format)) {
        encode_gray(format, values, count);
    } else {
        encode_channels(format, values, count);
    }
}

uint8_t cby_format_bits(const cby_format *format)
{
    return format != NULL ? format->bits : 32;
}

cby_status cby_format_encode(const cby_format *format, cby_color color, uint32_t *value)
{
    if (value == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    format = format_or_default(format);
    if (format->indexed || !cby__format_is_sound(format)) {
        return CBY_ERR_FORMAT;
    }
    *value = color_pack(&color);
    cby__encode(format, value, 1);
    return CBY_OK;
}
