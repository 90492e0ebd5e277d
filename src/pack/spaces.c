#include "spaces.h"

#include "../core/rect.h"

static uint32_t space_area(cby_rect rect)
{
    return (uint32_t)rect.w * rect.h;
}

pack_spaces cby__spaces_make(pack_sheet *sheet, void **scratch, uint32_t wanted)
{
    const uint16_t capacity = (uint16_t)min_u32(wanted, MAX_SPACES);
    return (pack_spaces){sheet, take_scratch(scratch, capacity * sizeof(cby_rect)), 0, capacity};
}

void cby__spaces_add(pack_spaces *spaces, cby_rect rect)
{
    if (rect_is_empty(rect)) {
        return;
    }
    if (spaces->count < spaces->capacity) {
        spaces->rects[spaces->count++] = rect;
        return;
    }
    cby_rect *smallest = &rect;
    uint32_t least = space_area(rect);
    for (size_t i = 0; i < spaces->count; i++) {
        if (space_area(spaces->rects[i]) < least) {
            smallest = &spaces->rects[i];
            least = space_area(*smallest);
        }
    }
    *smallest = rect;
    spaces->sheet->work += spaces->count;
}

static pack_score score_space(cby_rect space, cby_rect cell, uint8_t fit)
{
    const uint32_t spare_w = (uint32_t)space.w - cell.w;
    const uint32_t spare_h = (uint32_t)space.h - cell.h;
    switch (fit) {
    case CBY_FIT_FIRST:
        return (pack_score){space.y, space.x};
    case CBY_FIT_BEST_AREA:
        return (pack_score){space_area(space) - space_area(cell), min_u32(spare_w, spare_h)};
    case CBY_FIT_WORST_AREA:
        return (pack_score){~(space_area(space) - space_area(cell)), min_u32(spare_w, spare_h)};
    case CBY_FIT_BEST_SHORT_SIDE:
        return (pack_score){min_u32(spare_w, spare_h), max_u32(spare_w, spare_h)};
    default:
        return bottom_left_score(cell);
    }
}

void cby__spaces_find(const pack_spaces *spaces, pack_shape shape, uint8_t fit, pack_spot *best)
{
    uint32_t work = spaces->count;
    for (size_t i = 0; i < spaces->count; i++) {
        const cby_rect *space = &spaces->rects[i];
        if (shape.w <= space->w && shape.h <= space->h) {
            const cby_rect cell = {space->x, space->y, shape.w, shape.h};
            propose_spot(best, cell, score_space(*space, cell, fit), i);
            work += 3;
        }
    }
    spaces->sheet->work += work;
}

/* Grows `rect` over `other` if the two make one rectangle. */
static bool absorb_space(cby_rect *rect, const cby_rect *other)
{
    if (rect->y == other->y && rect->h == other->h &&
        (rect->x + rect->w == other->x || other->x + other->w == rect->x)) {
        rect->x = (uint16_t)min_u32(rect->x, other->x);
        rect->w = (uint16_t)(rect->w + other->w);
        return true;
    }
    if (rect->x == other->x && rect->w == other->w &&
        (rect->y + rect->h == other->y || other->y + other->h == rect->y)) {
        rect->y = (uint16_t)min_u32(rect->y, other->y);
        rect->h = (uint16_t)(rect->h + other->h);
        return true;
    }
    return false;
}

void cby__spaces_merge(pack_spaces *spaces, cby_rect rect)
{
    if (rect_is_empty(rect)) {
        return;
    }
    for (size_t i = spaces->count; i-- > 0;) {
        if (absorb_space(&rect, &spaces->rects[i])) {
            remove_space(spaces, i);
            i = spaces->count;
        }
    }
    spaces->sheet->work += spaces->count + 5U;
    cby__spaces_add(spaces, rect);
}

/*   horizontal         vertical
 *   +------+--------+  +------+--------+
 *   | cell | beside |  | cell |        |
 *   +------+--------+  +------+ beside |
 *   |     below     |  | below|        |
 *   +---------------+  +------+--------+ */
void cby__spaces_cut(pack_spaces *spaces, const pack_spot *spot, uint8_t cut)
{
    const cby_rect space = remove_space(spaces, spot->source);
    const cby_rect cell = spot->cell;
    const uint16_t spare_w = (uint16_t)(space.w - cell.w);
    const uint16_t spare_h = (uint16_t)(space.h - cell.h);
    const bool horizontal =
        cut == CBY_CUT_SHORTER_LEFTOVER ? spare_w <= spare_h : cut == CBY_CUT_HORIZONTAL;
    const cby_rect beside = {(uint16_t)(cell.x + cell.w), cell.y, spare_w,
                             horizontal ? cell.h : space.h};
    const cby_rect below = {cell.x, (uint16_t)(cell.y + cell.h), horizontal ? space.w : cell.w,
                            spare_h};
    cby__spaces_merge(spaces, beside);
    cby__spaces_merge(spaces, below);
}
