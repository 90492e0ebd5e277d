/* The lowest stretch of an outline, and the rules for choosing what goes in it.
 *
 *     ---+            |
 *        | left       | right     a page's edge is a wall as high as the headroom
 *        +------------+
 *        x      w */
#ifndef CUBBY_PACK_GAP_H
#define CUBBY_PACK_GAP_H

#include "stock.h"

typedef struct {
    uint16_t x, y, w;
    uint16_t left, right; /* the walls' heights above y */
} pack_gap;

/* By default an entry that spans the gap wins, the more so if it ends level with the walls; failing
 * that, the first that fits. It goes against the taller wall. A rule is any set of these: */
enum {
    GAP_RULE_PLAIN = 1,  /* spanning the gap counts for nothing */
    GAP_RULE_TALL = 2,   /* nor does it for an entry that is much lower than the first that fits */
    GAP_RULE_LEVEL = 4,  /* next best is an entry that ends level with the taller wall */
    GAP_RULE_SLIVER = 8, /* avoid leaving a strip, beside or above, that nothing fits in */
    GAP_RULE_LOOK = 16,  /* prefer to leave a width that is ample, or that some entry spans */
    GAP_RULE_LEFT = 32   /* go left, unless only the right wall is level */
};

/* NO_STOCK if nothing fits. */
uint16_t cby__choose_for_gap(pack_stock *stock, const pack_gap *gap, unsigned rule);

static inline bool goes_right(const pack_gap *gap, uint16_t h, unsigned rule)
{
    return rule & GAP_RULE_LEFT ? h == gap->right && h != gap->left : gap->right > gap->left;
}

#endif
