/* What a packer sees: one page, and the pieces that still need a place.
 *
 * Gutters, alignment, page sizes and further pages belong to the job above it. Lengths here are in
 * steps of the alignment, and y grows from 0 as the page fills. */
#ifndef CUBBY_PACK_SHEET_H
#define CUBBY_PACK_SHEET_H

#include "../core/integer.h"
#include "cubby/packers.h"

typedef struct {
    uint16_t w, h;
} pack_shape;

/* An item's cell, upright and rotated. A shape with w = 0 may not be used. */
typedef struct {
    pack_shape shapes[2];
} pack_piece;

typedef struct {
    uint16_t x, y, page;
    uint8_t rotated, placed;
} pack_place;

/* Item numbers. */
typedef struct {
    uint16_t *items;
    uint16_t count;
} pack_list;

typedef struct {
    const cby_pack_method *method;
    const pack_piece *pieces; /* by item */
    pack_place *places;       /* by item */
    pack_list queue;          /* to be placed, in the method's order */
    pack_list stable;         /* placed already, on any page, by rising y; each has shapes[0] */
    uint16_t page, width, height;
    uint16_t ground;     /* no stable item of this page reaches past this y */
    void *scratch;       /* 4-byte aligned */
    uint64_t work;       /* done so far, in units of about a dozen instructions */
    uint64_t work_limit; /* no pass or move begins past it */
} pack_sheet;

/* No packer's fixed_bytes is more. */
enum { MOST_FIXED_BYTES = 128 };

struct pack_job;

struct cby_packer {
    /* Places as many of the queue as it can. */
    void (*fill)(pack_sheet *sheet);
    /* Whether it can do a prepared job. Null means always. */
    bool (*accepts)(const struct pack_job *job);
    /* Its scratch memory. */
    uint8_t fixed_bytes, bytes_per_item, bytes_per_rotated_item;
    /* For a packer that chooses among free rectangles: what CBY_FIT_DEFAULT means. */
    uint8_t default_fit;
};

static inline uint8_t fit_of(const cby_pack_method *method)
{
    return method->fit != CBY_FIT_DEFAULT ? method->fit : method->packer->default_fit;
}

static inline bool may_work(const pack_sheet *sheet)
{
    return sheet->work < sheet->work_limit;
}

static inline uint32_t shape_area(pack_shape shape)
{
    return (uint32_t)shape.w * shape.h;
}

/* The shape that a piece is sorted by. */
static inline pack_shape leading_shape(const pack_piece *piece)
{
    return piece->shapes[piece->shapes[0].w == 0];
}

/* Takes `bytes` from the front of some scratch memory. */
static inline void *take_scratch(void **scratch, size_t bytes)
{
    uint8_t *start = *scratch;
    *scratch = start + bytes;
    return start;
}

#endif
