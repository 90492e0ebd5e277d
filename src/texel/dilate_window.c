/* One tile, in two steps. Growing on bits alone gives each texel its distance. Then each new texel
 * is copied once, from its parent: the first neighbour in reading order that is one step nearer.
 *
 * That order makes every chain of parents go up, then sideways, then down. So one sweep from the
 * bottom and one from the top always find a parent filled, and no cache line is fetched more than
 * twice, whatever the radius. */
#include "dilation.h"

static uint64_t widen_by_one(uint64_t bits)
{
    return bits | bits << 1 | bits >> 1;
}

/* Adds one ring, in those columns, to rows `row` up to `end`. Says whether there was any. */
static inline bool grow_ring(window_row *row, const window_row *end, uint64_t columns, bool in_p,
                             bool in_q)
{
    uint64_t above = row[-1].p | row[-1].q;
    uint64_t here = row->p | row->q;
    bool grew = false;
    for (; row != end; row++) {
        const uint64_t below = row[1].p | row[1].q;
        const uint64_t ring = widen_by_one(above | here | below) & ~here & columns;
        if (ring != 0) {
            row->p |= in_p ? ring : 0;
            row->q |= in_q ? ring : 0;
            row->grown |= ring;
            grew = true;
        }
        above = here;
        here = below;
    }
    return grew;
}

/* The core's columns and `reach` more on each side. */
static uint64_t columns_within(const dilate_window *window, unsigned reach)
{
    return (window->core | window->core << reach | window->core >> reach) & window->inside;
}

/* Each ring looks only where the rings still to come could carry it into the core. */
static void measure_distances(const dilate_window *window)
{
    bool grew = true;
    for (unsigned reach = window->radius, phase = 1; grew && reach-- != 0;
         phase = phase == 2 ? 0 : phase + 1) {
        const unsigned bottom = window->core_bottom + reach;
        window_row *first =
            window->rows + (window->core_top > reach ? window->core_top - reach : 0);
        const window_row *end =
            window->rows + (bottom < window->row_count ? bottom : window->row_count);
        const uint64_t columns = columns_within(window, reach);
        if (phase == 0) {
            grew = grow_ring(first, end, columns, true, false);
        } else if (phase == 1) {
            grew = grow_ring(first, end, columns, false, true);
        } else {
            grew = grow_ring(first, end, columns, true, true);
        }
    }
}

/* The texels of `row` whose neighbour in `other`, dx to the right, is one step nearer. */
static inline uint64_t children_of(const window_row *row, const window_row *other, int dx)
{
    const uint64_t p = dx < 0 ? other->p << 1 : other->p >> dx;
    const uint64_t q = dx < 0 ? other->q << 1 : other->q >> dx;
    return ~((p ^ row->p ^ row->q) | (q ^ row->p));
}

static inline void copy_any(const dilate_window *window, unsigned y, uint64_t bits, int dx, int dy)
{
    if (bits != 0) {
        window->copy(window, y, bits, dx, dy);
    }
}

/* Fills those of `waiting` that have a parent in the row above or below, and gives the rest. */
static inline uint64_t fill_from_row(const dilate_window *window, unsigned y, uint64_t waiting,
                                     int dy)
{
    const window_row *row = &window->rows[y];
    const uint64_t left = waiting & children_of(row, row + dy, -1);
    const uint64_t middle = (waiting ^ left) & children_of(row, row + dy, 0);
    const uint64_t right = (waiting ^ left ^ middle) & children_of(row, row + dy, 1);
    copy_any(window, y, left, -1, dy);
    copy_any(window, y, middle, 0, dy);
    copy_any(window, y, right, 1, dy);
    return waiting ^ left ^ middle ^ right;
}

static void fill_from_sides(const dilate_window *window, unsigned y, uint64_t waiting)
{
    const window_row *row = &window->rows[y];
    const uint64_t left = waiting & children_of(row, row, -1);
    copy_any(window, y, left, -1, 0);

    /* Copies go from left to right. Only in the image's top row does that take several turns. */
    for (uint64_t right = waiting ^ left; right != 0; right &= right >> 1) {
        window->copy(window, y, right & ~(right >> 1), 1, 0);
    }
}

/* Fills the texels whose only parents are below them, and takes them out of `grown`. */
static void sweep_up(const dilate_window *window)
{
    const uint64_t not_done = window->core | (0 - window->core);
    for (unsigned y = window->row_count; y-- > window->core_top;) {
        window_row *row = &window->rows[y];
        row->grown &= y < window->core_bottom ? not_done : UINT64_MAX;
        if (row->grown == 0) {
            continue;
        }
        const uint64_t from_below =
            row->grown &
            ~(children_of(row, row - 1, -1) | children_of(row, row - 1, 0) |
              children_of(row, row - 1, 1) | children_of(row, row, -1) | children_of(row, row, 1));
        if (from_below != 0) {
            row->grown ^= from_below;
            fill_from_row(window, y, from_below, 1);
        }
    }
}

static void sweep_down(const dilate_window *window)
{
    for (unsigned y = window->core_top; y < window->core_bottom; y++) {
        const uint64_t waiting = window->rows[y].grown;
        const uint64_t beside = waiting != 0 ? fill_from_row(window, y, waiting, -1) : 0;
        if (beside != 0) {
            fill_from_sides(window, y, beside);
        }
    }
}

void cby__dilate_window(const dilate_window *window)
{
    measure_distances(window);
    sweep_up(window);
    sweep_down(window);
}
