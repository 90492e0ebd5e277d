/* Copying the texels that a word of bits names, each from the same neighbour. */
#include "dilation.h"
#include "span.h"

/* For any format at any address, and slow. */
static void copy_values(const dilate_window *window, unsigned row, uint64_t bits, int dx, int dy)
{
    const unsigned y = window->y + row;
    for (; bits != 0; bits &= bits - 1) {
        const unsigned x = window->x + (unsigned)lowest_set_bit(bits);
        uint32_t own = 0;
        uint32_t value = 0;
        cby__read_span(window->plane, x, y, false, &own, 1);
        cby__read_span(window->plane, x + (unsigned)dx, y + (unsigned)dy, false, &value, 1);
        value ^= (value ^ own) & window->kept_in_value;
        cby__write_span(window->plane, x, y, &value, 1);
    }
}

/* Defines a copier for texels that are one aligned `type` each. */
#define WHOLE_TEXEL_COPIER(name, type, kept)                                                       \
    static void name(const dilate_window *window, unsigned row, uint64_t bits, int dx, int dy)     \
    {                                                                                              \
        typedef type texel;                                                                        \
        volatile texel *const to = window_texels(window, row);                                     \
        const texel *const from = window_texels(window, row + (unsigned)dy);                       \
        const texel mask = (kept);                                                                 \
        for (; bits != 0; bits &= bits - 1) {                                                      \
            const size_t i = lowest_set_bit(bits);                                                 \
            const texel parent = from[i + (size_t)dx];                                             \
            to[i] = mask == 0 ? parent : (texel)(parent ^ ((parent ^ to[i]) & mask));              \
        }                                                                                          \
    }

WHOLE_TEXEL_COPIER(copy_32_bits, texel_word, window->kept_in_memory.word)
WHOLE_TEXEL_COPIER(copy_16_bits, texel_half, window->kept_in_memory.half)
WHOLE_TEXEL_COPIER(copy_8_bits, uint8_t, window->kept_in_memory.bytes[0])

void cby__choose_copier(dilate_window *window, uint32_t kept_bits)
{
    const texel_plane *plane = window->plane;
    const texel_plane sample = {
        .writable = window->kept_in_memory.bytes, .format = plane->format, .bits = plane->bits};
    window->kept_in_value = kept_bits;
    window->kept_in_memory.word = 0;
    cby__write_run(&sample, 0, 0, &kept_bits, 1);

    const unsigned size = plane->bits / 8U;
    if (size < plane->store_size || size == 3 ||
        (((uintptr_t)plane->bytes | plane->stride) & (size - 1)) != 0) {
        window->copy = copy_values;
    } else if (size == 4) {
        window->copy = kept_bits == 0 && plane->store_size == 1 ? NULL : copy_32_bits;
    } else {
        window->copy = size == 2 ? copy_16_bits : copy_8_bits;
    }
}
