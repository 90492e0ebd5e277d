/* Copying the texels that a word of bits names, each from the same neighbour. */
#include "dilation.h"
#include "span.h"

/* `bits` is not 0. */
static inline size_t lowest_set_bit(uint64_t bits)
{
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
    return (size_t)(unsigned)__builtin_ctzll(bits);
#else
    /* A de Bruijn sequence: its top five bits differ for each shift. */
    static const uint8_t shifts[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                       15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                       16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    const bool high = (uint32_t)bits == 0;
    const uint32_t half = (uint32_t)(high ? bits >> 32 : bits);
    return (high ? 32U : 0U) + shifts[(uint32_t)((half & (0 - half)) * UINT32_C(0x077CB531)) >> 27];
#endif
}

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

/* Defines a copier for texels that are one aligned `type` each. It counts from the further left of
 * child and parent, so that neither pointer leaves the row. */
#define WHOLE_TEXEL_COPIER(name, type, kept)                                                       \
    static void name(const dilate_window *window, unsigned row, uint64_t bits, int dx, int dy)     \
    {                                                                                              \
        typedef type texel;                                                                        \
        const unsigned back = dx < 0;                                                              \
        volatile texel *const to =                                                                 \
            (texel *)(void *)(window->texels + row * window->stride) + back;                       \
        const texel *const from =                                                                  \
            (texel *)(void *)(window->texels + (row + (unsigned)dy) * window->stride) + (dx > 0);  \
        const texel mask = (kept);                                                                 \
        bits >>= back;                                                                             \
        do {                                                                                       \
            const size_t i = lowest_set_bit(bits);                                                 \
            to[i] = mask == 0 ? from[i] : (texel)(from[i] ^ ((from[i] ^ to[i]) & mask));           \
            bits &= bits - 1;                                                                      \
        } while (bits != 0);                                                                       \
    }

WHOLE_TEXEL_COPIER(copy_32_bits, texel_word, 0)
WHOLE_TEXEL_COPIER(copy_some_of_32_bits, texel_word, window->kept_in_memory.word)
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
        window->copy = kept_bits == 0 ? copy_32_bits : copy_some_of_32_bits;
    } else {
        window->copy = size == 2 ? copy_16_bits : copy_8_bits;
    }
}
