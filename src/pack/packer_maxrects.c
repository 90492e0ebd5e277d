/* MaxRects: the list holds every free rectangle that cannot grow, so they overlap. */
#include "spaces.h"

enum { MAXRECTS_SPARE = 8 };

typedef struct {
    pack_spaces spaces;
    pack_spaces near; /* those that touch the cell being taken: no others can change or matter */
    pack_shape least; /* no item is narrower, and none is lower */
} pack_maxrects;

/* Whether they overlap, once one has grown by `reach` on all sides. */
static bool within_reach(const cby_rect *a, const cby_rect *b, uint32_t reach)
{
    return a->y < reach + b->y + b->h && b->y < reach + a->y + a->h && a->x < reach + b->x + b->w &&
           b->x < reach + a->x + a->w;
}

static bool encloses(const cby_rect *outer, const cby_rect *inner)
{
    return outer->x <= inner->x && outer->y <= inner->y &&
           outer->x + outer->w >= inner->x + inner->w && outer->y + outer->h >= inner->y + inner->h;
}

/* Adds what lies between two corners, unless it is too small or another clear space has it all. */
static void add_remnant(pack_maxrects *state, const cby_rect *cell, int32_t x, int32_t y,
                        int32_t right, int32_t bottom)
{
    if (right - x < state->least.w || bottom - y < state->least.h) {
        return;
    }
    const cby_rect remnant = {(uint16_t)x, (uint16_t)y, (uint16_t)(right - x),
                              (uint16_t)(bottom - y)};
    pack_spaces *near = &state->near;
    near->sheet->work += 2U * near->count + 5;
    for (size_t i = near->count; i-- > 0;) {
        if (encloses(&near->rects[i], &remnant) && !within_reach(&near->rects[i], cell, 0)) {
            return;
        }
        if (encloses(&remnant, &near->rects[i])) {
            remove_space(near, i);
        }
    }
    cby__spaces_add(near, remnant);
}

static void split_around(pack_maxrects *state, cby_rect space, const cby_rect *cell)
{
    const int32_t right = (int32_t)space.x + space.w;
    const int32_t bottom = (int32_t)space.y + space.h;
    add_remnant(state, cell, space.x, space.y, cell->x, bottom);
    add_remnant(state, cell, space.x, space.y, right, cell->y);
    add_remnant(state, cell, (int32_t)cell->x + cell->w, space.y, right, bottom);
    add_remnant(state, cell, space.x, (int32_t)cell->y + cell->h, right, bottom);
}

static void occupy_cell(pack_maxrects *state, cby_rect cell)
{
    pack_spaces *spaces = &state->spaces;
    pack_spaces *near = &state->near;
    spaces->sheet->work += spaces->count + spaces->count / 2U + 20;
    for (size_t i = spaces->count; i-- > 0;) {
        if (within_reach(&spaces->rects[i], &cell, 1)) {
            near->rects[near->count++] = remove_space(spaces, i);
        }
    }
    for (size_t i = near->count; i-- > 0;) {
        if (within_reach(&near->rects[i], &cell, 0)) {
            split_around(state, remove_space(near, i), &cell);
            i = near->count;
        }
    }
    while (near->count != 0) {
        cby__spaces_add(spaces, near->rects[--near->count]);
    }
}

static void find_in_maxrects(void *state, pack_shape shape, pack_spot *best)
{
    const pack_spaces *spaces = &((pack_maxrects *)state)->spaces;
    cby__spaces_find(spaces, shape, fit_of(spaces->sheet->method), best);
}

static void take_from_maxrects(void *state, const pack_spot *spot)
{
    occupy_cell(state, spot->cell);
}

static pack_shape least_shape(const pack_sheet *sheet)
{
    pack_shape least = {UINT16_MAX, UINT16_MAX};
    for (size_t i = 0; i < 2U * sheet->queue.count; i++) {
        const pack_shape shape = sheet->pieces[sheet->queue.items[i / 2]].shapes[i % 2];
        if (shape.w != 0) {
            least.w = (uint16_t)min_u32(least.w, shape.w);
            least.h = (uint16_t)min_u32(least.h, shape.h);
        }
    }
    return least;
}

static void fill_maxrects(pack_sheet *sheet)
{
    static const pack_placer placer = {find_in_maxrects, take_from_maxrects};
    const uint32_t wanted = 2 * ((uint32_t)sheet->queue.count + sheet->stable.count);
    void *scratch = sheet->scratch;
    pack_maxrects state = {.least = least_shape(sheet)};
    state.spaces = cby__spaces_make(sheet, &scratch, wanted + MAXRECTS_SPARE);
    state.near = cby__spaces_make(sheet, &scratch, wanted + MAXRECTS_SPARE);
    cby__spaces_add(&state.spaces, (cby_rect){0, 0, sheet->width, sheet->height});
    for (size_t i = 0; i < sheet->stable.count; i++) {
        const pack_place place = sheet->places[sheet->stable.items[i]];
        const pack_shape shape = sheet->pieces[sheet->stable.items[i]].shapes[0];
        if (place.page == sheet->page) {
            occupy_cell(&state, (cby_rect){place.x, place.y, shape.w, shape.h});
        }
    }
    cby__place_queue(sheet, &placer, &state);
}

const cby_packer cby_packer_maxrects = {.fill = fill_maxrects,
                                        .fixed_bytes = 2 * MAXRECTS_SPARE * sizeof(cby_rect),
                                        .bytes_per_item = 4 * sizeof(cby_rect),
                                        .bytes_per_rotated_item = 4 * sizeof(cby_rect),
                                        .default_fit = CBY_FIT_BOTTOM_LEFT};
