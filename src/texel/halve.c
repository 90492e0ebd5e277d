/* The box filter behind halving and mips. With 8 halvings its sums just fit 32 bits. */
#include "../core/integer.h"
#include "color.h"
#include "image.h"

enum { SQUARE_SPAN = 16 };

typedef struct {
    uint32_t weighted[3]; /* red, green and blue, each times alpha */
    uint32_t alpha, count;
    uint32_t plain[3];
} color_sums;

static void add_colors(color_sums *sums, const uint32_t *colors, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        uint32_t color = colors[i];
        const uint32_t alpha = color >> 24;
        for (unsigned channel = 0; channel < 3; channel++, color >>= 8) {
            sums->plain[channel] += color & 0xFF;
            sums->weighted[channel] += (color & 0xFF) * alpha;
        }
        sums->alpha += alpha;
    }
    sums->count += count;
}

/* A rounded quotient known to be below 256: eight steps, and no call to a division routine. */
static uint32_t byte_quotient(uint32_t sum, uint32_t divisor)
{
    uint32_t quotient = 0;
    sum += divisor / 2;
    if (is_power_of_two_or_zero(divisor)) {
        return sum >> log2_u32(divisor);
    }
    for (unsigned bit = 8; bit-- != 0;) {
        if (sum >> bit >= divisor) {
            sum -= divisor << bit;
            quotient |= 1U << bit;
        }
    }
    return quotient;
}

static uint32_t mean_of_sums(const color_sums *sums, bool weighted)
{
    /* A square that is all clear keeps its colour, which a filter may yet reach. */
    const bool by_alpha = weighted && sums->alpha != 0 && sums->alpha != 255 * sums->count;
    const uint32_t *channels = by_alpha ? sums->weighted : sums->plain;
    uint32_t color = byte_quotient(sums->alpha, sums->count);
    for (unsigned channel = 3; channel-- != 0;) {
        color = color << 8 | byte_quotient(channels[channel], by_alpha ? sums->alpha : sums->count);
    }
    return color;
}

static void read_colors(const image_reader *reader, unsigned x, unsigned y, bool down,
                        uint32_t *colors, unsigned count)
{
    read_image_values(reader, x, y, down, colors, count);
    cby__values_to_colors(reader, colors, count);
}

static uint32_t mean_of_square(const image_reader *reader, const cby_blit_config *config,
                               unsigned x, unsigned y)
{
    const unsigned side = 1U << config->halvings;
    const unsigned w = (unsigned)min_u32(side, reader->image->width - x * side);
    const unsigned h = (unsigned)min_u32(side, reader->image->height - y * side);
    color_sums sums = {.count = 0};
    uint32_t colors[SQUARE_SPAN];
    for (unsigned row = 0; row < h; row++) {
        for (unsigned done = 0; done < w; done += SQUARE_SPAN) {
            const unsigned count = (unsigned)min_u32(w - done, SQUARE_SPAN);
            read_colors(reader, x * side + done, y * side + row, false, colors, count);
            add_colors(&sums, colors, count);
        }
    }
    return mean_of_sums(&sums, !config->premultiplied);
}

/* Where the weights are equal, as in most of a sprite, two channels share each addition. */
static uint32_t mean_of_four(const uint32_t *a, const uint32_t *b, bool weighted)
{
    if (weighted && ((a[0] ^ a[1]) | (a[0] ^ b[0]) | (a[0] ^ b[1])) >> 24 != 0) {
        color_sums sums = {.count = 0};
        add_colors(&sums, a, 2);
        add_colors(&sums, b, 2);
        return mean_of_sums(&sums, true);
    }
    uint32_t mean = 0;
    for (unsigned shift = 0; shift <= 8; shift += 8) {
        const uint32_t sum = (a[0] >> shift & COLOR_LANES) + (a[1] >> shift & COLOR_LANES) +
                             (b[0] >> shift & COLOR_LANES) + (b[1] >> shift & COLOR_LANES);
        mean |= ((sum + UINT32_C(0x00020002)) >> 2 & COLOR_LANES) << shift;
    }
    return mean;
}

/* One halving is the common case, so whole 2x2 squares in a row are read several at a time. Says
 * how many of the `count` it took. */
static unsigned read_means_of_four(const image_reader *reader, bool weighted, unsigned x,
                                   unsigned y, uint32_t *colors, unsigned count)
{
    uint32_t upper[SQUARE_SPAN];
    uint32_t lower[SQUARE_SPAN];
    const unsigned whole = y < reader->image->height / 2U ? reader->image->width / 2U - x : 0;
    count = (unsigned)min_u32(min_u32(count, whole), SQUARE_SPAN / 2);
    if (count != 0) {
        read_colors(reader, 2 * x, 2 * y, false, upper, 2 * count);
        read_colors(reader, 2 * x, 2 * y + 1, false, lower, 2 * count);
    }
    for (size_t i = 0; i < count; i++) {
        colors[i] = mean_of_four(&upper[2 * i], &lower[2 * i], weighted);
    }
    return count;
}

void cby__read_means(const image_reader *reader, const cby_blit_config *config, unsigned x,
                     unsigned y, bool down, uint32_t *colors, unsigned count)
{
    for (unsigned done = 0, taken = 0; done < count; done += taken) {
        const bool by_fours = config->halvings == 1 && !down;
        taken = by_fours ? read_means_of_four(reader, !config->premultiplied, x + done, y,
                                              colors + done, count - done)
                         : 0;
        if (taken == 0) {
            colors[done] = mean_of_square(reader, config, down ? x : x + done, down ? y + done : y);
            taken = 1;
        }
    }
}
