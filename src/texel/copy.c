#include "copy.h"

#include "../core/integer.h"
#include "bytes.h"
#include "color.h"
#include "span.h"

void cby__fill(const texel_plane *plane, cby_rect rect, uint32_t value)
{
    uint32_t values[SPAN_MAX];
    for (unsigned i = 0; i < span_length(rect.w); i++) {
        values[i] = value;
    }
    for (unsigned row = 0; row < rect.h; row++) {
        for (unsigned done = 0, count = 0; done < rect.w; done += count) {
            count = span_length(rect.w - done);
            cby__write_span(plane, rect.x + done, rect.y + row, values, count);
        }
    }
}

/* Copies the columns that fill whole bytes at both ends, and says how many those were. */
static unsigned move_linear_bytes(const texel_move *move)
{
    const unsigned bits = move->to->bits;
    const unsigned columns = bits < 8 ? move->rect.w & ~(7U >> bits / 2) : move->rect.w;
    if (columns == 0 || (move->x * bits | move->rect.x * bits) % 8 != 0) {
        return 0;
    }
    const byte_runs rows = {.length = (size_t)((uint32_t)columns * bits / 8),
                            .count = move->rect.h,
                            .to_step = (size_t)move->to->stride,
                            .from_step = (size_t)move->from->stride,
                            .store_size = move->to->store_size};
    cby__copy_runs(move->to->writable + linear_offset(move->to, move->x, move->y),
                   move->from->bytes + linear_offset(move->from, move->rect.x, move->rect.y),
                   &rows);
    return columns;
}

static void move_by_spans(const texel_move *move, unsigned first_column)
{
    const cby_rect *rect = &move->rect;
    uint32_t values[SPAN_MAX];
    for (unsigned row = 0; row < rect->h; row++) {
        for (unsigned done = first_column, count = 0; done < rect->w; done += count) {
            count = span_length(rect->w - done);
            cby__read_span(move->from, rect->x + done, rect->y + row, false, values, count);
            cby__write_span(move->to, move->x + done, move->y + row, values, count);
        }
    }
}

void cby__move(const texel_move *move)
{
    const cby_layout *layout = move->to->layout != NULL ? move->to->layout : move->from->layout;
    unsigned done = 0;
    if (layout == NULL) {
        done = move_linear_bytes(move);
    } else if (layout->copy_blocks(move)) {
        return;
    }
    if (done < move->rect.w) {
        move_by_spans(move, done);
    }
}

static unsigned distance_between(uint16_t a, uint16_t b)
{
    return a < b ? (unsigned)b - a : (unsigned)a - b;
}

/* Cuts a move into strips as thick as it is long, which cannot overlap their own places, and takes
 * the leading one first. */
static void move_in_strips(const texel_move *whole)
{
    const bool vertical = whole->y != whole->rect.y;
    const uint16_t to = vertical ? whole->y : whole->x;
    const uint16_t from = vertical ? whole->rect.y : whole->rect.x;
    const unsigned length = vertical ? whole->rect.h : whole->rect.w;
    for (unsigned done = 0, thickness = 0; done < length && to != from; done += thickness) {
        thickness = (unsigned)min_u32(distance_between(to, from), length - done);
        const unsigned start = to < from ? done : length - done - thickness;
        texel_move strip = *whole;
        *(vertical ? &strip.y : &strip.x) = (uint16_t)(to + start);
        *(vertical ? &strip.rect.y : &strip.rect.x) = (uint16_t)(from + start);
        *(vertical ? &strip.rect.h : &strip.rect.w) = (uint16_t)thickness;
        cby__move(&strip);
    }
}

cby_status cby_copy(const cby_surface *surface, uint16_t x, uint16_t y, const cby_image *image,
                    cby_rect rect)
{
    texel_plane target;
    texel_plane source;
    cby_status status = cby__open_rect(surface, (cby_rect){x, y, rect.w, rect.h}, 0, &target);
    if (status == CBY_OK) {
        status = cby__open_image(image, &source);
    }
    if (status == CBY_OK && !texel_rect_fits(rect, 0, image->width, image->height)) {
        status = CBY_ERR_ARGUMENT;
    }
    if (status == CBY_OK && target.format != source.format) {
        status = CBY_ERR_FORMAT;
    }
    if (status != CBY_OK || rect_is_empty(rect)) {
        return status;
    }
    rect.x = (uint16_t)(rect.x + image->left);
    rect.y = (uint16_t)(rect.y + image->top);
    const texel_move move = {&target, &source, rect, x, y};
    if (target.bytes == source.bytes && distance_between(x, rect.x) < rect.w &&
        distance_between(y, rect.y) < rect.h) {
        move_in_strips(&move);
    } else {
        cby__move(&move);
    }
    return CBY_OK;
}

cby_status cby_fill(const cby_surface *surface, cby_rect rect, uint32_t value)
{
    texel_plane plane;
    cby_status status = cby__open_rect(surface, rect, 0, &plane);
    if (status == CBY_OK && value > largest_value(plane.bits)) {
        status = CBY_ERR_RANGE;
    }
    if (status == CBY_OK && !rect_is_empty(rect)) {
        cby__fill(&plane, rect, value);
    }
    return status;
}
