#include "png_writer.h"

#include <stdio.h>

enum {
    HEADER_SIZE = 13,
    ZLIB_HEADER = 0x7801,
    ZLIB_FRAME_SIZE = 6,
    BLOCK_HEADER_SIZE = 5,
    ADLER_MODULUS = 65521,
    RGB = 2
};

typedef struct {
    FILE *file;
    uint32_t crc;
    uint32_t adler_low, adler_high;
} writer;

/* The high byte first. */
static void put(writer *png, uint32_t value, int bytes)
{
    while (bytes-- > 0) {
        const uint8_t byte = (uint8_t)(value >> 8 * bytes);
        fputc(byte, png->file);
        png->crc ^= byte;
        for (int bit = 0; bit < 8; bit++) {
            png->crc = png->crc >> 1 ^ (png->crc & 1) * UINT32_C(0xEDB88320);
        }
    }
}

static void put_sample(writer *png, uint8_t sample)
{
    put(png, sample, 1);
    png->adler_low = (png->adler_low + sample) % ADLER_MODULUS;
    png->adler_high = (png->adler_high + png->adler_low) % ADLER_MODULUS;
}

static void begin_chunk(writer *png, const char *type, uint32_t size)
{
    put(png, size, 4);
    png->crc = UINT32_MAX;
    for (; *type != '\0'; type++) {
        put(png, (uint8_t)*type, 1);
    }
}

static void end_chunk(writer *png)
{
    put(png, ~png->crc, 4);
}

static void put_header(writer *png, unsigned w, unsigned h)
{
    fputs("\x89PNG\r\n\x1A\n", png->file);
    begin_chunk(png, "IHDR", HEADER_SIZE);
    put(png, w, 4);
    put(png, h, 4);
    put(png, 8, 1);
    put(png, RGB, 1);
    put(png, 0, 3);
    end_chunk(png);
}

/* Deflate's stored block, whose size comes low byte first, then inverted. */
static void begin_block(writer *png, uint32_t size, bool is_last)
{
    const uint32_t swapped = (size & 0xFF) << 8 | size >> 8;
    put(png, is_last, 1);
    put(png, swapped, 2);
    put(png, ~swapped, 2);
}

static void put_rows(writer *png, unsigned w, unsigned h, pixel_fn *pixel_at, const void *scene)
{
    const uint32_t row_size = 1 + 3 * w;
    begin_chunk(png, "IDAT", ZLIB_FRAME_SIZE + h * (BLOCK_HEADER_SIZE + row_size));
    put(png, ZLIB_HEADER, 2);
    for (unsigned y = 0; y < h; y++) {
        begin_block(png, row_size, y + 1 == h);
        put_sample(png, 0); /* no filter */
        for (unsigned x = 0; x < w; x++) {
            const cby_color pixel = pixel_at(scene, x, y);
            put_sample(png, pixel.r);
            put_sample(png, pixel.g);
            put_sample(png, pixel.b);
        }
    }
    put(png, png->adler_high << 16 | png->adler_low, 4);
    end_chunk(png);
}

bool png_write(const char *path, unsigned w, unsigned h, pixel_fn *pixel_at, const void *scene)
{
    writer png = {.file = fopen(path, "wb"), .adler_low = 1};
    if (png.file == NULL) {
        return false;
    }
    put_header(&png, w, h);
    put_rows(&png, w, h, pixel_at, scene);
    begin_chunk(&png, "IEND", 0);
    end_chunk(&png);
    const bool written = ferror(png.file) == 0;
    return fclose(png.file) == 0 && written;
}
