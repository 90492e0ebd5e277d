#include "span.h"

#include "bytes.h"

static void unpack_small(const texel_plane *plane, const uint8_t *in, unsigned bit, size_t step,
                         uint32_t *values, unsigned count)
{
    const unsigned flip = small_texel_flip(plane);
    const unsigned mask = (1U << plane->bits) - 1;
    const unsigned bit_step = step != 0 ? 0 : plane->bits;
    for (unsigned i = 0; i < count; i++, bit += bit_step) {
        values[i] = (unsigned)in[i * step + bit / 8] >> (bit % 8 ^ flip) & mask;
    }
}

static void unpack_bytes(const texel_plane *plane, const uint8_t *in, size_t step, uint32_t *values,
                         unsigned count)
{
    const unsigned size = plane->bits / 8U;
    const unsigned high_first = plane->format->high_first != 0;
    const uint32_t *const end = values + count;
    size_t at = 0;
    if (size == 1) {
        for (; values != end; at += step) {
            *values++ = in[at];
        }
    } else if (size == 2) {
        for (; values != end; at += step) {
            *values++ = in[at + high_first] | (uint32_t)in[at + (high_first ^ 1)] << 8;
        }
    } else if (size == 4 && !high_first) {
        for (; values != end; at += step) {
            const uint8_t *b = in + at;
            *values++ = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
        }
    } else {
        for (; values != end; at += step) {
            uint32_t value = 0;
            for (unsigned i = 0; i < size; i++) {
                value = value << 8 | in[at + (high_first ? i : size - 1 - i)];
            }
            *values++ = value;
        }
    }
}

void cby__read_run(const texel_plane *plane, size_t offset, unsigned bit, size_t step,
                   uint32_t *values, unsigned count)
{
    const uint8_t *in = plane->bytes + offset;
    if (plane->bits < 8) {
        unpack_small(plane, in, bit, step, values, count);
    } else {
        unpack_bytes(plane, in, step != 0 ? step : plane->bits / 8U, values, count);
    }
}

/* `old` holds the texels that share the first and the last byte. */
static void pack_small(const texel_plane *plane, uint8_t *out, const uint8_t *old, unsigned bit,
                       const uint32_t *values, unsigned count)
{
    const unsigned bits = plane->bits;
    const unsigned flip = small_texel_flip(plane);
    const unsigned mask = (1U << bits) - 1;
    for (const uint32_t *const end = values + count; values != end; bit = 0) {
        unsigned byte = *old++;
        for (; bit < 8 && values != end; bit += bits) {
            const unsigned shift = bit ^ flip;
            byte ^= ((byte >> shift ^ (unsigned)*values++) & mask) << shift;
        }
        *out++ = (uint8_t)byte;
    }
}

static void pack_bytes(const texel_plane *plane, uint8_t *out, const uint32_t *values,
                       unsigned count)
{
    const unsigned size = plane->bits / 8U;
    const unsigned high_first = plane->format->high_first != 0;
    const uint32_t *const end = values + count;
    if (size == 1) {
        while (values != end) {
            *out++ = (uint8_t)*values++;
        }
    } else if (size == 2) {
        for (; values != end; out += 2) {
            const uint32_t value = *values++;
            out[high_first] = (uint8_t)value;
            out[high_first ^ 1] = (uint8_t)(value >> 8);
        }
    } else if (size == 4 && !high_first) {
        for (; values != end; out += 4) {
            const uint32_t value = *values++;
            out[0] = (uint8_t)value;
            out[1] = (uint8_t)(value >> 8);
            out[2] = (uint8_t)(value >> 16);
            out[3] = (uint8_t)(value >> 24);
        }
    } else {
        for (; values != end; out += size) {
            uint32_t value = *values++;
            for (unsigned i = 0; i < size; i++, value >>= 8) {
                out[high_first ? size - 1 - i : i] = (uint8_t)value;
            }
        }
    }
}

static void pack_run(const texel_plane *plane, uint8_t *out, const uint8_t *old, unsigned bit,
                     const uint32_t *values, unsigned count)
{
    if (plane->bits < 8) {
        pack_small(plane, out, old, bit, values, count);
    } else {
        pack_bytes(plane, out, values, count);
    }
}

/* Where byte stores will not do, texels are packed on the stack first. */
static void write_run_widely(const texel_plane *plane, uint8_t *at, unsigned bit,
                             const uint32_t *values, unsigned count)
{
    uint32_t packed[SPAN_MAX / 2];
    byte_runs run = {0, 1, 0, 0, plane->store_size};
    for (unsigned done = 0, batch = 0; done < count; done += batch, at += run.length) {
        batch = plane->bits > 16 && count - done > SPAN_MAX / 2 ? SPAN_MAX / 2 : count - done;
        run.length = (bit + batch * plane->bits + 7) / 8;
        pack_run(plane, (uint8_t *)packed, at, bit, values + done, batch);
        cby__copy_runs(at, (uint8_t *)packed, &run);
    }
}

void cby__write_run(const texel_plane *plane, size_t offset, unsigned bit, const uint32_t *values,
                    unsigned count)
{
    uint8_t *at = plane->writable + offset;
    if (plane->store_size > 1) {
        write_run_widely(plane, at, bit, values, count);
    } else {
        pack_run(plane, at, at, bit, values, count);
    }
}

void cby__read_span(const texel_plane *plane, unsigned x, unsigned y, bool down, uint32_t *values,
                    unsigned count)
{
    if (plane->layout != NULL) {
        plane->layout->read(plane, x, y, down, values, count);
        return;
    }
    cby__read_run(plane, linear_offset(plane, x, y), x * plane->bits % 8,
                  down ? (size_t)plane->stride : 0, values, count);
}

void cby__write_span(const texel_plane *plane, unsigned x, unsigned y, const uint32_t *values,
                     unsigned count)
{
    if (plane->layout != NULL) {
        plane->layout->write(plane, x, y, values, count);
        return;
    }
    cby__write_run(plane, linear_offset(plane, x, y), x * plane->bits % 8, values, count);
}
