/* Wide stores are volatile, so that no optimiser splits them or turns their loop into memcpy(). */
#include "bytes.h"

static void copy_words(void *to, const void *from, size_t length)
{
    volatile texel_word *out = to;
    const texel_word *in = from;
    const texel_word *const end = in + length / 4;
    do {
        *out++ = *in++;
    } while (in != end);
}

static void copy_halves(void *to, const void *from, size_t length)
{
    volatile texel_half *out = to;
    const texel_half *in = from;
    const texel_half *const end = in + length / 2;
    do {
        *out++ = *in++;
    } while (in != end);
}

static void copy_bytes(uint8_t *to, const uint8_t *from, size_t length)
{
    size_t i = 0;
    do {
        to[i] = from[i];
    } while (++i != length);
}

/* Replaces `count` bytes, after the first `skip`, of one aligned unit of `size` bytes. */
static void patch_unit(void *at, size_t size, size_t skip, const uint8_t *from, size_t count)
{
    union {
        uint32_t word;
        uint16_t half;
        uint8_t bytes[4];
    } unit;
    if (size == 4) {
        unit.word = *(volatile texel_word *)at;
        copy_bytes(unit.bytes + skip, from, count);
        *(volatile texel_word *)at = unit.word;
    } else {
        unit.half = *(volatile texel_half *)at;
        copy_bytes(unit.bytes + skip, from, count);
        *(volatile texel_half *)at = unit.half;
    }
}

static void copy_by_units(uint8_t *to, const uint8_t *from, size_t length, size_t size)
{
    while (length != 0) {
        const size_t skip = (uintptr_t)to & (size - 1);
        const size_t count = size - skip < length ? size - skip : length;
        patch_unit(to - skip, size, skip, from, count);
        to += count;
        from += count;
        length -= count;
    }
}

/* One loop for each width, so that the choice is made once and not for every row of a tile. */
#define FOR_EACH_RUN(copy)                                                                         \
    for (size_t left = runs->count; (copy), --left != 0; to += to_step, from += from_step) {       \
    }

void cby__copy_runs(uint8_t *to, const uint8_t *from, const byte_runs *runs)
{
    const size_t length = runs->length;
    const size_t to_step = runs->to_step;
    const size_t from_step = runs->from_step;
    const uintptr_t odd_bits = (uintptr_t)to | (uintptr_t)from | length | to_step | from_step;
    if (odd_bits % 4 == 0 && length == 4) {
        FOR_EACH_RUN(*(volatile texel_word *)(void *)to = *(const texel_word *)(const void *)from)
    } else if (odd_bits % 4 == 0) {
        FOR_EACH_RUN(copy_words(to, from, length))
    } else if (odd_bits % 2 == 0 && runs->store_size <= 2) {
        FOR_EACH_RUN(copy_halves(to, from, length))
    } else if (runs->store_size <= 1) {
        FOR_EACH_RUN(copy_bytes(to, from, length))
    } else {
        FOR_EACH_RUN(copy_by_units(to, from, length, runs->store_size))
    }
}
