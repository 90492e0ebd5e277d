/* The box filter behind halving and mips. With 8 halvings its sums just fit 32 bits. */
#include "../core/integer.h"
#include "image.h"

enum {
    SQUARE_SPAN = 8
};

typedef struct {
    uint32_t weighted[3], plain[3]; /* red, green, blue */
    uint32_t alpha, count;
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
    if (divisor == 4) {
        return sum / 4;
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

uint32_t cby__mean_color(const image_reader *reader, unsigned x, unsigned y, unsigned halvings,
                         bool weighted)
{
    const unsigned left = x << halvings;
    const unsigned top = y << halvings;
    const unsigned w = (unsigned)min_u32(1U << halvings, reader->image->width - left);
    const unsigned h = (unsigned)min_u32(1U << halvings, reader->image->height - top);
    color_sums sums = {{0}, {0}, 0, 0};
    uint32_t colors[SQUARE_SPAN];
    for (unsigned row = 0; row < h; row++) {
        for (unsigned done = 0; done < w; done += SQUARE_SPAN) {
            const unsigned count = (unsigned)min_u32(w - done, SQUARE_SPAN);
            read_image_values(reader, left + done, top + row, false, colors, count);
            cby__values_to_colors(reader, colors, count);
            add_colors(&sums, colors, count);
        }
    }
    return mean_of_sums(&sums, weighted);
}
