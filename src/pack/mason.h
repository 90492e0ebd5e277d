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
    uint32_t area;    /* of the pieces that were placed */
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
    WALL_BYTES = sizeof(pack_step) + sizeof(uint16_t),
    ENTRY_BYTES = sizeof(stock_entry) + STOCK_INDEX_BYTES,
    MASON_BYTES = WALL_BYTES + sizeof(uint16_t) + ENTRY_BYTES,
    MASON_ROTATED_BYTES = MASON_BYTES + ENTRY_BYTES,
    MASON_FIXED_BYTES = 32
};

/* Sorts the sheet's queue into kinds of at most `kind_size` pieces, and takes its memory. */
void cby__mason_open(pack_mason *mason, pack_sheet *sheet, uint16_t kind_size, void **scratch);

/* Puts every entry in stock, in a CBY_ORDER_, and clears the wall. */
void cby__mason_begin(pack_mason *mason, uint8_t order);

/* Builds on until only `waiting` pieces are left, or the page is full, or the wall's area can no
 * longer reach `goal`. */
void cby__mason_build(pack_mason *mason, uint16_t waiting, uint32_t goal);

/* The sheet's places still hold what earlier builds put there. This unplaces what is left. */
void cby__mason_settle(const pack_mason *mason);

/* The width and height that the mason sees. */
static inline pack_shape mason_page(const pack_mason *mason)
{
    const pack_sheet *sheet = mason->sheet;
    const uint16_t height = (uint16_t)(sheet->height - sheet->ground);
    return mason->crosswise ? (pack_shape){height, sheet->width}
                            : (pack_shape){sheet->width, height};
}

#endif
