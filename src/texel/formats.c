/* The formats that have names. */
#include "color.h"

/* Short cuts for the commonest formats. They give what the channels would. */

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is that of every rule */
static void keep_colors(uint32_t *values, size_t count)
{
    (void)values;
    (void)count;
}

static void swap_red_and_blue(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t value = values[i];
        values[i] = (value & UINT32_C(0xFF00FF00)) | (value & 0xFF) << 16 | (value >> 16 & 0xFF);
    }
}

static void decode_a8(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = values[i] << 24 | COLOR_WHITE;
    }
}

static void encode_a8(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] >>= 24;
    }
}

/* For 8-bit v, (249 v + 1024) >> 11 is 31 v / 255 rounded, and (253 v + 512) >> 10 is 63 v / 255.
 */
static void encode_rgb565(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t red = ((values[i] & 0xFF) * 249 + 1024) >> 11;
        const uint32_t green = ((values[i] >> 8 & 0xFF) * 253 + 512) >> 10;
        const uint32_t blue = ((values[i] >> 16 & 0xFF) * 249 + 1024) >> 11;
        values[i] = red << 11 | green << 5 | blue;
    }
}

/* Rules that channels cannot state. */

#define TOP_OF_16_BITS 0x8000U

static void decode_playstation(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = values[i] == 0 ? 0 : cby__decode_channels(CBY_FORMAT_PLAYSTATION, values[i]);
    }
}

static void encode_playstation(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t value = cby__encode_channels(CBY_FORMAT_PLAYSTATION, values[i]);
        const uint32_t shown = value == 0 ? TOP_OF_16_BITS : value;
        values[i] = values[i] >> 24 < 128 ? 0 : shown;
    }
}

static const cby_format rgb5a3_translucent = {
    .bits = 16, .red = {8, 4}, .green = {4, 4}, .blue = {0, 4}, .alpha = {12, 3}};

static void decode_rgb5a3(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const bool opaque = values[i] >= TOP_OF_16_BITS;
        values[i] =
            cby__decode_channels(opaque ? CBY_FORMAT_RGB5A3 : &rgb5a3_translucent, values[i]);
    }
}

static void encode_rgb5a3(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const bool opaque = color_scale(values[i] >> 24, 7) == 7;
        values[i] = opaque ? TOP_OF_16_BITS | cby__encode_channels(CBY_FORMAT_RGB5A3, values[i])
                           : cby__encode_channels(&rgb5a3_translucent, values[i]);
    }
}

/* Each channel is its shift, then its bits. */
#define TEXEL_RGB(r, r_bits, g, g_bits, b, b_bits)                                                 \
    .red = {r, r_bits}, .green = {g, g_bits}, .blue = {b, b_bits}
#define TEXEL_GRAY(n) .bits = (n), TEXEL_RGB(0, n, 0, n, 0, n)

const cby_format cby_format_rgba8888 = {.bits = 32,
                                        TEXEL_RGB(0, 8, 8, 8, 16, 8),
                                        .alpha = {24, 8},
                                        .decode = keep_colors,
                                        .encode = keep_colors};
const cby_format cby_format_bgra8888 = {.bits = 32,
                                        TEXEL_RGB(16, 8, 8, 8, 0, 8),
                                        .alpha = {24, 8},
                                        .decode = swap_red_and_blue,
                                        .encode = swap_red_and_blue};
const cby_format cby_format_abgr8888 = {.bits = 32, TEXEL_RGB(24, 8, 16, 8, 8, 8), .alpha = {0, 8}};
const cby_format cby_format_argb8888 = {.bits = 32, TEXEL_RGB(8, 8, 16, 8, 24, 8), .alpha = {0, 8}};
const cby_format cby_format_rgb888 = {.bits = 24, TEXEL_RGB(0, 8, 8, 8, 16, 8)};

const cby_format cby_format_rgb565 = {
    .bits = 16, TEXEL_RGB(11, 5, 5, 6, 0, 5), .encode = encode_rgb565};
const cby_format cby_format_rgb565_be = {
    .bits = 16, .high_first = 1, TEXEL_RGB(11, 5, 5, 6, 0, 5), .encode = encode_rgb565};
const cby_format cby_format_bgr565 = {.bits = 16, TEXEL_RGB(0, 5, 5, 6, 11, 5)};
const cby_format cby_format_rgba5551 = {.bits = 16, TEXEL_RGB(11, 5, 6, 5, 1, 5), .alpha = {0, 1}};
const cby_format cby_format_rgba5551_be = {
    .bits = 16, .high_first = 1, TEXEL_RGB(11, 5, 6, 5, 1, 5), .alpha = {0, 1}};
const cby_format cby_format_argb1555 = {.bits = 16, TEXEL_RGB(10, 5, 5, 5, 0, 5), .alpha = {15, 1}};
const cby_format cby_format_abgr1555 = {.bits = 16, TEXEL_RGB(0, 5, 5, 5, 10, 5), .alpha = {15, 1}};
const cby_format cby_format_bgr555 = {.bits = 16, TEXEL_RGB(0, 5, 5, 5, 10, 5)};
const cby_format cby_format_rgba4444 = {.bits = 16, TEXEL_RGB(12, 4, 8, 4, 4, 4), .alpha = {0, 4}};
const cby_format cby_format_argb4444 = {.bits = 16, TEXEL_RGB(8, 4, 4, 4, 0, 4), .alpha = {12, 4}};
const cby_format cby_format_abgr4444 = {.bits = 16, TEXEL_RGB(0, 4, 4, 4, 8, 4), .alpha = {12, 4}};

const cby_format cby_format_playstation = {.bits = 16,
                                           TEXEL_RGB(0, 5, 5, 5, 10, 5),
                                           .decode = decode_playstation,
                                           .encode = encode_playstation};
const cby_format cby_format_rgb5a3 = {.bits = 16,
                                      .high_first = 1,
                                      TEXEL_RGB(10, 5, 5, 5, 0, 5),
                                      .decode = decode_rgb5a3,
                                      .encode = encode_rgb5a3};
const cby_format cby_format_mega_drive = {.bits = 16, .high_first = 1, TEXEL_RGB(1, 3, 5, 3, 9, 3)};

const cby_format cby_format_index8 = {.bits = 8, .indexed = 1};
const cby_format cby_format_index4 = {.bits = 4, .indexed = 1};
const cby_format cby_format_index4_msb = {.bits = 4, .high_first = 1, .indexed = 1};
const cby_format cby_format_index2 = {.bits = 2, .indexed = 1};
const cby_format cby_format_index2_msb = {.bits = 2, .high_first = 1, .indexed = 1};
const cby_format cby_format_index1 = {.bits = 1, .indexed = 1};
const cby_format cby_format_index1_msb = {.bits = 1, .high_first = 1, .indexed = 1};

const cby_format cby_format_a8 = {
    .bits = 8, .alpha = {0, 8}, .decode = decode_a8, .encode = encode_a8};
const cby_format cby_format_a4 = {.bits = 4, .alpha = {0, 4}};
const cby_format cby_format_a4_msb = {.bits = 4, .high_first = 1, .alpha = {0, 4}};
const cby_format cby_format_a2 = {.bits = 2, .alpha = {0, 2}};
const cby_format cby_format_a2_msb = {.bits = 2, .high_first = 1, .alpha = {0, 2}};
const cby_format cby_format_a1 = {.bits = 1, .alpha = {0, 1}};
const cby_format cby_format_a1_msb = {.bits = 1, .high_first = 1, .alpha = {0, 1}};

const cby_format cby_format_gray8 = {TEXEL_GRAY(8)};
const cby_format cby_format_gray4 = {TEXEL_GRAY(4)};
const cby_format cby_format_gray4_msb = {TEXEL_GRAY(4), .high_first = 1};
const cby_format cby_format_gray1 = {TEXEL_GRAY(1)};
const cby_format cby_format_gray1_msb = {TEXEL_GRAY(1), .high_first = 1};
