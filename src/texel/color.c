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

static uint32_t widen_channel(const cby_channel *channel, uint32_t value)
{
    const unsigned bits = channel->bits;
    if (bits == 0) {
        return 0xFF;
    }
    uint32_t wide = (value >> channel->shift << (8 - bits)) & 0xFF;
    for (unsigned filled = bits; filled < 8; filled *= 2) {
        wide |= wide >> filled;
    }
    return wide;
}

static uint32_t narrow_channel(const cby_channel *channel, uint32_t color)
{
    return color_scale(color & 0xFF, (1U << channel->bits) - 1) << channel->shift;
}

uint32_t cby__decode_channels(const cby_format *format, uint32_t value)
{
    return widen_channel(&format->red, value) | widen_channel(&format->green, value) << 8 |
           widen_channel(&format->blue, value) << 16 | widen_channel(&format->alpha, value) << 24;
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

uint32_t cby__encode_channels(const cby_format *format, uint32_t color)
{
    const uint32_t alpha = narrow_channel(&format->alpha, color >> 24);
    if (format_is_gray(format)) {
        return alpha | narrow_channel(&format->red, color_brightness(color));
    }
    return alpha | narrow_channel(&format->red, color) |
           narrow_channel(&format->green, color >> 8) | narrow_channel(&format->blue, color >> 16);
}

void cby__decode(const cby_format *format, uint32_t *values, size_t count)
{
    if (format->decode != NULL) {
        format->decode(values, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = cby__decode_channels(format, values[i]);
    }
}

void cby__encode(const cby_format *format, uint32_t *values, size_t count)
{
    if (format->encode != NULL) {
        format->encode(values, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = cby__encode_channels(format, values[i]);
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
    if (format == NULL) {
        format = CBY_FORMAT_RGBA8888;
    }
    if (format->indexed || !cby__format_is_sound(format)) {
        return CBY_ERR_FORMAT;
    }
    *value = color_pack(&color);
    cby__encode(format, value, 1);
    return CBY_OK;
}
