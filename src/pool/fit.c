/* How a cell lies in a space when it may turn, or is picky. */
#include "place.h"

/* Lays a cell along one axis, and returns whether it ends inside the space. */
static bool lay_along(const cby_pool *pool, const pool_need *need, const tree_box *space,
                      unsigned axis, cell_fit *fit)
{
    const place_rule *const rule = need->rule;
    const uint32_t size = cell_side(rule, axis, need->size[axis ^ fit->rotated]) >>
                          (axis == AXIS_X ? rule->narrowing : 0);
    const uint32_t start = rule->picky != NULL
                               ? rule->picky->first_place(pool, rule, axis, space->at[axis], size)
                               : space->at[axis];
    fit->cell.at[axis] = (unsigned)start;
    fit->cell.size[axis] = (unsigned)size;
    return start + size <= space->at[axis] + space->size[axis];
}

static uint32_t fit_box(const cby_pool *pool, const pool_need *need, const tree_box *space,
                        cell_fit *best)
{
    uint32_t least_waste = NO_FIT;
    cell_fit fit;
    for (fit.rotated = 0; fit.rotated <= (need->rule->traits & RULE_TURNS); fit.rotated++) {
        if (lay_along(pool, need, space, AXIS_X, &fit) &&
            lay_along(pool, need, space, AXIS_Y, &fit)) {
            const uint32_t waste = waste_of(space->size[AXIS_X] - fit.cell.size[AXIS_X],
                                            space->size[AXIS_Y] - fit.cell.size[AXIS_Y]);
            if (waste < least_waste) {
                least_waste = waste;
                *best = fit;
            }
        }
    }
    return least_waste;
}

uint32_t cby__pool_fit(const cby_pool *pool, const pool_need *need, const tree_node *node,
                       unsigned start, unsigned length, cell_fit *best)
{
    tree_box space;
    stretch_box(read_tree(pool), node, start, length, &space);
    return fit_box(pool, need, &space, best);
}

unsigned cby__pool_fit_corner(const cby_pool *pool, const pool_need *need, unsigned w, unsigned h)
{
    if (need_is_empty(need)) {
        return FITS_UPRIGHT;
    }
    if (need->rule->traits == 0) {
        return need->least[AXIS_X] <= w && need->least[AXIS_Y] <= h ? FITS_UPRIGHT : FITS_NOT;
    }
    const tree_box space = {{0, 0}, {w, h}};
    cell_fit fit;
    return fit_box(pool, need, &space, &fit) != NO_FIT ? FITS_UPRIGHT + fit.rotated : FITS_NOT;
}
