/* Wide stores are volatile, so that no optimiser splits them or turns their loop into memcpy(). */
#include "bytes.h"

static void copy_words(void *to, const void *from, size_t length)
{
    volatile texel_word *out = to;
    const texel_word *in = from;
    for (const texel_word *const end = in + length / 16 * 4; in != end; in += 4, out += 4) {
        out[0] = in[0];
        out[1] = in[1];
        out[2] = in[2];
        out[3] = in[3];
    }
    for (size_t i = 0; i != length / 4 % 4; i++) {
        out[i] = in[i];
    }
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

/* Reads each aligned unit of `size` bytes, replaces some or all of them, and writes it back. */
static void copy_by_units(uint8_t *to, const uint8_t *from, size_t length, size_t size)
{
    size_t next = (uintptr_t)to & (size - 1);
    for (to -= next; length != 0; to += size, next = 0) {
        volatile void *const at = to;
        texel_unit unit;
        if (size == 4) {
            unit.word = *(volatile texel_word *)at;
        } else {
            unit.half = *(volatile texel_half *)at;
        }
        do {
            unit.bytes[next++] = *from++;
        } while (--length != 0 && next != size);
        if (size == 4) {
            *(volatile texel_word *)at = unit.word;
        } else {
            *(volatile texel_half *)at = unit.half;
        }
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
