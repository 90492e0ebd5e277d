#include "png_file.h"

#include "heap.h"

#include <errno.h>
#include <png.h>
#include <string.h>

typedef struct {
    const char *path;
    FILE *file;
    png_structp png;
    png_infop info;
    picture result;
    bool narrowed;
} png_reading;

static void on_read_error(png_structp png, png_const_charp cause)
{
    const png_reading *reading = png_get_error_ptr(png);
    if (ferror(reading->file)) {
        report("%s: %s", reading->path, strerror(errno));
    } else {
        report("%s: not a valid PNG: %s", reading->path,
               feof(reading->file) ? "it ends early" : cause);
    }
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static const cby_color *read_palette(const png_reading *reading, uint16_t *count)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0;
    int alpha_count = 0;
    png_get_PLTE(reading->png, reading->info, &colors, &color_count);
    png_get_tRNS(reading->png, reading->info, &alphas, &alpha_count, NULL);
    cby_color *palette = allocate((size_t)color_count, sizeof *palette);
    for (int i = 0; i < color_count; i++) {
        palette[i] = (cby_color){colors[i].red, colors[i].green, colors[i].blue,
                                 i < alpha_count ? alphas[i] : UINT8_MAX};
    }
    *count = (uint16_t)color_count;
    return palette;
}

/* Asks libpng for one byte an index, or four a colour, and makes a picture to match. */
static void prepare_picture(png_reading *reading, uint16_t w, uint16_t h)
{
    const cby_color *palette = NULL;
    uint16_t palette_count = 0;
    if (png_get_color_type(reading->png, reading->info) == PNG_COLOR_TYPE_PALETTE) {
        palette = read_palette(reading, &palette_count);
        png_set_packing(reading->png);
    } else {
        reading->narrowed = png_get_bit_depth(reading->png, reading->info) == 16;
        png_set_expand(reading->png);
        png_set_scale_16(reading->png);
        png_set_gray_to_rgb(reading->png);
        png_set_add_alpha(reading->png, UINT8_MAX, PNG_FILLER_AFTER);
    }
    reading->result = picture_new(w, h, palette, palette_count);
}

static void read_rows(png_reading *reading)
{
    const picture *p = &reading->result;
    const int passes = png_set_interlace_handling(reading->png);
    png_read_update_info(reading->png, reading->info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < p->height; y++) {
            png_read_row(reading->png, (png_bytep)p->texels + y * p->stride, NULL);
        }
    }
    png_read_end(reading->png, NULL);
    for (size_t i = 0; is_indexed(p) && i < texel_count(p); i++) {
        if (((const uint8_t *)p->texels)[i] >= p->palette_count) {
            png_error(reading->png, "an index is past the end of the palette");
        }
    }
}

static bool decode_png(png_reading *reading)
{
    if (setjmp(png_jmpbuf(reading->png))) {
        return false;
    }
    png_init_io(reading->png, reading->file);
    /* Chunks that do not affect the texels are passed over, but any damage is an error. */
    png_set_keep_unknown_chunks(reading->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(reading->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_user_limits(reading->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(reading->png, reading->info);

    const unsigned long w = png_get_image_width(reading->png, reading->info);
    const unsigned long h = png_get_image_height(reading->png, reading->info);
    if (w > MAX_PICTURE_SIDE || h > MAX_PICTURE_SIDE) {
        report("%s: %lux%lu is past the limit of %d a side", reading->path, w, h, MAX_PICTURE_SIDE);
        return false;
    }
    prepare_picture(reading, (uint16_t)w, (uint16_t)h);
    read_rows(reading);
    return true;
}

bool read_png(const char *path, picture *out, bool *narrowed)
{
    png_reading reading = {.path = path, .file = fopen(path, "rb")};
    if (reading.file == NULL) {
        report("%s: %s", path, strerror(errno));
        return false;
    }
    reading.png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, on_read_error, ignore_warning);
    reading.info = png_create_info_struct(reading.png);
    if (reading.info == NULL) {
        fail("%s: cannot start libpng", path);
    }
    const bool sound = decode_png(&reading);
    png_destroy_read_struct(&reading.png, &reading.info, NULL);
    fclose(reading.file);
    *out = reading.result;
    *narrowed = reading.narrowed;
    return sound;
}

bool is_own_png(const char *path)
{
    enum { SECOND_CHUNK_NAME = 37 };
    char start[SECOND_CHUNK_NAME + 4] = {0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    const bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return whole && memcmp(start + SECOND_CHUNK_NAME, OWN_CHUNK, 4) == 0;
}
