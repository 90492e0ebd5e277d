/* Builds a skyline as a mason builds a wall: find the lowest gap, then the stone that suits it.
 *
 * The layout follows from the order of the stock's entries and a rule, which is what the search
 * varies. A crosswise mason works on the page mirrored in its diagonal, and so lays columns. */
#ifndef CUBBY_PACK_MASON_H
#define CUBBY_PACK_MASON_H

#include "gap.h"
#include "outline.h"

/* How far a layout has come. */
typedef struct {
    pack_outline outline;
    uint16_t *left;   /* by kind */
    uint16_t waiting; /* their sum */
    /* The area given up, weighted by the headroom above it: early waste dooms a layout, while late
     * waste is easily reworked. */
    uint64_t loss;
} pack_wall;

typedef struct {
    pack_sheet *sheet;
    uint16_t *kind_starts; /* each kind is a run of the sheet's queue */
    uint16_t kinds;
    bool rotates, crosswise;
    unsigned rule;
    pack_stock stock;
    void *index_memory;
    pack_wall wall;
} pack_mason;

enum {
    ENTRY_BYTES = sizeof(stock_entry) + STOCK_INDEX_BYTES,
    MASON_BYTES = 2 * sizeof(uint16_t) + ENTRY_BYTES,
    MASON_ROTATED_BYTES = MASON_BYTES + ENTRY_BYTES,
    MASON_FIXED_BYTES = STOCK_INDEX_BYTES + 4
};

/* Sorts the sheet's queue into kinds of at most `kind_size` pieces. The scratch has MASON_BYTES for
 * each. The wall's outline is left to the caller. */
void cby__mason_open(pack_mason *mason, pack_sheet *sheet, uint16_t kind_size, void *scratch);

/* Puts every piece back in stock, in a CBY_ORDER_. */
void cby__mason_begin(pack_mason *mason, uint8_t order);

/* Builds on until only `waiting` pieces are left, or the page is full, or the loss passes
 * `most_loss`. */
void cby__mason_build(pack_mason *mason, uint16_t waiting, uint64_t most_loss);

/* The sheet's places still hold what earlier builds put there. This unplaces what is left. */
void cby__mason_settle(const pack_mason *mason);

/* The width and height that a mason sees. */
static inline pack_shape mason_page(const pack_sheet *sheet, bool crosswise)
{
    const uint16_t height = (uint16_t)(sheet->height - sheet->ground);
    return crosswise ? (pack_shape){height, sheet->width} : (pack_shape){sheet->width, height};
}

#endif
