/* Finding the spot for a need among the holes that there are. */
#include "place.h"

/* Moves a cell along one axis to the first place that is aligned and within reach, if the space
 * has one. */
static bool slide_into_place(const cby_pool *pool, const pool_need *need, const tree_box *space,
                             unsigned axis, uint16_t size, uint16_t *at)
{
    const cby_reach *const reach = &pool->config.reach;
    const uint32_t step = axis == AXIS_X ? reach->step_x : reach->step_y;
    const uint32_t span = axis == AXIS_X ? reach->width >> need->narrowing : reach->height;
    uint32_t start = round_up(space->at[axis], need->align[axis]);
    if (step != 0 && (start & (step - 1)) + size > span) {
        start = round_up(start, step);
    }
    *at = (uint16_t)start;
    return start + size <= (uint32_t)space->at[axis] + space->size[axis];
}

bool cby__pool_fit(const cby_pool *pool, const pool_need *need, const tree_box *space, node_id hole,
                   pool_spot *best)
{
    bool fits = false;
    for (unsigned turn = need->first_turn; turn <= need->last_turn; turn++) {
        const uint16_t *const cell = need->cell[turn];
        uint16_t x = space->at[AXIS_X];
        uint16_t y = space->at[AXIS_Y];
        if (space->size[AXIS_X] < cell[AXIS_X] || space->size[AXIS_Y] < cell[AXIS_Y] ||
            (need->is_picky && !(slide_into_place(pool, need, space, AXIS_X, cell[AXIS_X], &x) &&
                                 slide_into_place(pool, need, space, AXIS_Y, cell[AXIS_Y], &y)))) {
            continue;
        }
        const uint32_t spare_x = (uint32_t)space->size[AXIS_X] - cell[AXIS_X];
        const uint32_t spare_y = (uint32_t)space->size[AXIS_Y] - cell[AXIS_Y];
        const uint32_t waste = min_u32(spare_x, spare_y) << 16 | max_u32(spare_x, spare_y);
        if (waste < best->waste) {
            *best = (pool_spot){waste, {x, y}, hole, (uint8_t)turn, IN_TREE};
        }
        fits = true;
    }
    return fits;
}

/* A slot's image never shifts, so a stricter alignment must hold of the grid as it is. */
static bool grid_is_aligned(const cby_pool *pool, const pool_need *need)
{
    const cby_rect *const first = &pool->items[pool->config.max_items].rect;
    return need->narrowing == 0 && first->x == need->lead[AXIS_X] &&
           first->y == need->lead[AXIS_Y] &&
           (pool->slot_size[AXIS_X] & (need->align[AXIS_X] - 1U)) == 0 &&
           (pool->slot_size[AXIS_Y] & (need->align[AXIS_Y] - 1U)) == 0;
}

bool cby__pool_fit_slot(const cby_pool *pool, const pool_need *need, pool_spot *spot)
{
    const tree_box slot = {{0, 0}, {pool->slot_size[AXIS_X], pool->slot_size[AXIS_Y]}};
    *spot = NO_SPOT;
    const bool fits = has_slots(pool) &&
                      (need_is_empty(need) ||
                       (grid_is_aligned(pool, need) && cby__pool_fit(pool, need, &slot, 0, spot)));
    spot->home = IN_SLOT;
    return fits;
}

bool cby__pool_search(const cby_pool *pool, const pool_need *need, uint16_t patience,
                      pool_spot *best)
{
    const cut_tree *const tree = const_tree_of(pool);
    *best = NO_SPOT;
    if (need_is_empty(need)) {
        return pool->config.max_items != 0;
    }
    uint32_t fits_left = pool->config.fits == CBY_ALL_FITS ? UINT32_MAX : pool->config.fits;
    unsigned list = hole_class((unsigned)min_u32(need->least[AXIS_X], need->least[AXIS_Y]));
    for (uint32_t lists = tree->classes_in_use >> list; lists != 0; lists >>= 1U, list++) {
        unsigned looks_left = patience;
        for (node_id id = tree->holes[list]; id != 0 && looks_left-- != 0;
             id = tree->nodes[id].next_hole) {
            if (!hole_may_fit(tree, id, need)) {
                continue;
            }
            const tree_box hole = hole_box(tree, id);
            if (cby__pool_fit(pool, need, &hole, id, best) &&
                (--fits_left == 0 || best->waste == 0)) {
                return true;
            }
        }
    }
    return best->hole != 0;
}
