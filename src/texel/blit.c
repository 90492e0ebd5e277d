#include "blit.h"

#include "color.h"
#include "copy.h"
#include "gutter.h"
#include "image.h"

typedef struct {
    const cby_blit_config *config;
    cby_rect place; /* on the surface: halved and rotated */
    bool multiplies;
    texel_plane to;
    image_reader from;
} blit_job;

static cby_status open_blit(const cby_surface *surface, const cby_image *image,
                            const cby_blit_config *config, blit_job *job)
{
    static const cby_blit_config plain = {0};
    if (config == NULL) {
        config = &plain;
    }
    cby_status status = cby__open_surface(surface, &job->to);
    if (status == CBY_OK) {
        status = cby__open_image(image, &job->from.plane);
    }
    if (status != CBY_OK) {
        return status;
    }
    if (config->halvings > CBY_MAX_HALVINGS) {
        return CBY_ERR_ARGUMENT;
    }
    job->config = config;
    job->from.image = image;
    job->multiplies = config->premultiply && !config->premultiplied;
    job->place.w = CBY_HALVED(config->rotated ? image->height : image->width, config->halvings);
    job->place.h = CBY_HALVED(config->rotated ? image->width : image->height, config->halvings);
    return CBY_OK;
}

static cby_status check_conversion(const blit_job *job)
{
    const cby_format *to = job->to.format;
    if (rect_is_empty(job->place)) {
        return CBY_OK;
    }
    if (!to->indexed) {
        return cby__check_colors(&job->from);
    }
    if (!job->from.plane.format->indexed || job->multiplies ||
        !cby__gutter_suits(job->config->gutter_kind, to)) {
        return CBY_ERR_FORMAT;
    }
    return cby__check_indices(&job->from, 1U << to->bits);
}

static void premultiply_colors(uint32_t *colors, unsigned count)
{
    /* Red and blue share one multiplication; each is rounded as in color_scale(). */
    for (unsigned i = 0; i < count; i++) {
        const uint32_t color = colors[i];
        const uint32_t alpha = color >> 24;
        const uint32_t pair = (color & COLOR_LANES) * alpha + UINT32_C(0x00800080);
        colors[i] = alpha << 24 | color_scale(color >> 8 & 0xFF, alpha) << 8 |
                    ((pair + (pair >> 8 & COLOR_LANES)) >> 8 & COLOR_LANES);
    }
}

static void reverse_values(uint32_t *values, unsigned count)
{
    for (uint32_t *last = values + count - 1; values < last; values++, last--) {
        const uint32_t value = *values;
        *values = *last;
        *last = value;
    }
}

static void encode_colors(const blit_job *job, uint32_t *colors, unsigned count)
{
    if (job->multiplies) {
        premultiply_colors(colors, count);
    }
    cby__encode(job->to.format, colors, count);
}

/* Whether the image's values are the surface's too. */
static bool keeps_values(const blit_job *job)
{
    return job->to.format->indexed || (job->to.format == job->from.plane.format &&
                                       !job->multiplies && job->config->halvings == 0);
}

/* An image of up to 4 bits has so few values that each is converted once, into a table. */
enum { TABLE_BITS = 4 };

static bool fill_table(const blit_job *job, uint32_t *table)
{
    if (job->from.plane.bits > TABLE_BITS || keeps_values(job) || job->config->halvings != 0) {
        return false;
    }
    const unsigned entries = job->from.plane.format->indexed ? job->from.image->palette_count : 0;
    const unsigned all = 1U << job->from.plane.bits;
    const unsigned count = entries != 0 && entries < all ? entries : all;
    for (unsigned i = 0; i < count; i++) {
        table[i] = i;
    }
    cby__values_to_colors(&job->from, table, count);
    encode_colors(job, table, count);
    return true;
}

/* The surface's values for a span from (x, y) of the halved image, along or down. */
static void read_converted(const blit_job *job, const uint32_t *table, unsigned x, unsigned y,
                           bool down, uint32_t *values, unsigned count)
{
    const unsigned halvings = job->config->halvings;
    if (halvings == 0) {
        read_image_values(&job->from, x, y, down, values, count);
        if (table != NULL) {
            for (unsigned i = 0; i < count; i++) {
                values[i] = table[values[i]];
            }
        } else if (!keeps_values(job)) {
            cby__values_to_colors(&job->from, values, count);
            encode_colors(job, values, count);
        }
    } else if (job->to.format->indexed) {
        for (unsigned i = 0; i < count; i++, x += !down, y += down) {
            read_image_values(&job->from, x << halvings, y << halvings, false, &values[i], 1);
        }
    } else {
        cby__read_means(&job->from, job->config, x, y, down, values, count);
        encode_colors(job, values, count);
    }
}

static void convert_image(const blit_job *job)
{
    const cby_rect *place = &job->place;
    const bool rotated = job->config->rotated != 0;
    uint32_t entries[1 << TABLE_BITS];
    const uint32_t *table = fill_table(job, entries) ? entries : NULL;
    uint32_t values[SPAN_MAX];
    for (unsigned row = 0; row < place->h; row++) {
        for (unsigned column = 0, count = 0; column < place->w; column += count) {
            /* A row of a rotated place is a column of the image, bottom first. */
            count = span_length(place->w - column);
            read_converted(job, table, rotated ? row : column,
                           rotated ? place->w - column - count : row, rotated, values, count);
            if (rotated) {
                reverse_values(values, count);
            }
            cby__write_span(&job->to, place->x + column, place->y + row, values, count);
        }
    }
}

static void run_blit(const blit_job *job)
{
    const cby_blit_config *config = job->config;
    const cby_image *image = job->from.image;
    if (rect_is_empty(job->place)) {
        return;
    }
    if (job->to.format == job->from.plane.format && !job->multiplies && !config->rotated &&
        config->halvings == 0) {
        const texel_move move = {&job->to,
                                 &job->from.plane,
                                 {image->left, image->top, image->width, image->height},
                                 job->place.x,
                                 job->place.y};
        cby__move(&move);
    } else {
        convert_image(job);
    }
    if (config->gutter != 0) {
        cby__paint_gutter(&job->to, job->place, config->gutter, config->gutter_kind);
    }
}

cby_status cby__blit_check(const cby_surface *surface, const cby_image *image,
                           const cby_blit_config *config)
{
    blit_job job;
    job.place.x = job.place.y = 0;
    const cby_status status = open_blit(surface, image, config, &job);
    return status == CBY_OK ? check_conversion(&job) : status;
}

void cby__blit_unchecked(const cby_surface *surface, uint16_t x, uint16_t y, const cby_image *image,
                         const cby_blit_config *config)
{
    blit_job job;
    job.place.x = x;
    job.place.y = y;
    if (open_blit(surface, image, config, &job) == CBY_OK) {
        run_blit(&job);
    }
}

cby_status cby_blit(const cby_surface *surface, uint16_t x, uint16_t y, const cby_image *image,
                    const cby_blit_config *config)
{
    blit_job job;
    job.place.x = x;
    job.place.y = y;
    cby_status status = open_blit(surface, image, config, &job);
    if (status == CBY_OK) {
        const bool fits =
            texel_rect_fits(job.place, job.config->gutter, surface->width, surface->height);
        status = fits ? check_conversion(&job) : CBY_ERR_ARGUMENT;
    }
    if (status == CBY_OK) {
        run_blit(&job);
    }
    return status;
}
