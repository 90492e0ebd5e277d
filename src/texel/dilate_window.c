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
            row->from_below |= ring & ~widen_by_one(above | here);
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

/* A row during a sweep: copies of all that its loops need, which storing a texel cannot change. */
typedef struct {
    const dilate_window *window;
    unsigned y;
    uint64_t parent_p, parent_q; /* the distance that each texel's parent has */
    uint64_t waiting;            /* texels that have not been filled yet */
    texel_word *words;           /* null unless the texels are plain words */
} sweep_row;

static inline sweep_row start_row(const dilate_window *window, unsigned y, uint64_t waiting)
{
    const window_row *row = &window->rows[y];
    return (sweep_row){window, y,       row->p ^ row->q,
                       row->p, waiting, window->copy == NULL ? window_texels(window, y) : NULL};
}

/* The waiting texels whose neighbour in `other`, dx to the right, is one step nearer. */
static inline uint64_t children_of(const sweep_row *row, window_row other, int dx)
{
    const uint64_t p = dx < 0 ? other.p << 1 : other.p >> dx;
    const uint64_t q = dx < 0 ? other.q << 1 : other.q >> dx;
    return row->waiting & ~((p ^ row->parent_p) | (q ^ row->parent_q));
}

static inline void fill_texels(sweep_row *row, uint64_t bits, int dx, int dy)
{
    if (bits == 0) {
        return;
    }
    row->waiting ^= bits;
    if (row->words == NULL) {
        row->window->copy(row->window, row->y, bits, dx, dy);
        return;
    }
    const texel_word *const from =
        (void *)((uint8_t *)row->words + dy * (ptrdiff_t)row->window->stride);
    do {
        const size_t i = lowest_set_bit(bits);
        row->words[i] = from[i + (size_t)dx];
        bits &= bits - 1;
    } while (bits != 0);
}

/* The columns that earlier tiles have not finished. */
static uint64_t open_columns(const dilate_window *window)
{
    return window->core | (0 - window->core);
}

static void sweep_up(const dilate_window *window)
{
    const uint64_t open = open_columns(window);
    for (unsigned y = window->row_count; y-- > window->core_top;) {
        const uint64_t from_below = window->rows[y].from_below;
        if (from_below != 0) {
            const window_row below = window->rows[y + 1];
            sweep_row row =
                start_row(window, y, y < window->core_bottom ? from_below & open : from_below);
            fill_texels(&row, children_of(&row, below, -1), -1, 1);
            fill_texels(&row, children_of(&row, below, 0), 0, 1);
            fill_texels(&row, row.waiting, 1, 1);
        }
    }
}

/* Original texels wait too, but no neighbour is nearer than they are. */
static void sweep_down(const dilate_window *window)
{
    const uint64_t open = open_columns(window);
    for (unsigned y = window->core_top; y < window->core_bottom; y++) {
        const window_row *here = &window->rows[y];
        const uint64_t waiting = (here->p | here->q) & ~here->from_below & open;
        if (waiting == 0) {
            continue;
        }
        const window_row above = here[-1];
        sweep_row row = start_row(window, y, waiting);
        fill_texels(&row, children_of(&row, above, -1), -1, -1);
        fill_texels(&row, children_of(&row, above, 0), 0, -1);
        fill_texels(&row, children_of(&row, above, 1), 1, -1);
        fill_texels(&row, children_of(&row, *here, -1), -1, 0);

        /* Copies go left to right. Only in the image's top row does this take several turns. */
        for (uint64_t right = children_of(&row, *here, 1); right != 0; right &= right >> 1) {
            fill_texels(&row, right & ~(right >> 1), 1, 0);
        }
    }
}

void cby__dilate_window(const dilate_window *window)
{
    measure_distances(window);
    sweep_up(window);
    sweep_down(window);
}
