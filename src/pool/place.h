/* The placement layer: gutters, alignment, rotation, depth and reach, on top of the tree.
 *
 * A request becomes a need, a search turns a need into a spot, and a claim makes that an item.
 *
 *     +-----------------+
 *     |      lead       |     lead: the gutter, rounded up so that the image's corner is aligned
 *     |   +-------+     |
 *     |   | image |     |     after the image: the gutter, then up to the next multiple
 *     |   +-------+     |
 *     +------ cell -----+ */
#ifndef CUBBY_POOL_PLACE_H
#define CUBBY_POOL_PLACE_H

#include "state.h"

typedef struct {
    const place_rule *rule;
    uint32_t least[2]; /* no smaller space can fit; for a plain rule, the cell itself */
    unsigned size[2];  /* of the image, unturned */
} pool_need;

/* A hole, or one of these, which are no node's id. */
typedef node_id pool_spot;
enum { NO_SPOT, SPOT_FOR_EMPTY, SPOT_IN_SLOT };

/* How a cell lies in a space. */
typedef struct {
    tree_box cell;
    unsigned rotated;
} cell_fit;

struct picky_placer {
    /* Where a cell may begin, at `from` or after; past any page if nowhere. */
    uint32_t (*first_place)(const cby_pool *pool, const place_rule *rule, unsigned axis,
                            uint32_t from, uint32_t size);
    node_id (*cut)(cby_pool *pool, node_id hole, const tree_box *cell, bool lengthwise);
};
extern const picky_placer cby__picky_placer;

/* Waste ranks fits: the lower the better, and 0 is exact. */
#define NO_FIT UINT32_MAX

#define FULL_SEARCH 0xFFFFU

/* Fails with CBY_ERR_ARGUMENT. */
cby_status cby__pool_rule(const cby_pool *pool, const cby_request *request, place_rule *rule);

/* The rule that gave a live item its cell, less the turning. */
void cby__pool_rule_of_item(const cby_pool *pool, unsigned index, place_rule *rule);

/* The cell of a live item that is not empty, in the item's own texels. */
cby_rect cby__pool_cell(const cby_pool *pool, unsigned index);

/* Finds how a need lies best in a stretch along a node's axis, and returns the waste. */
uint32_t cby__pool_fit(const cby_pool *pool, const pool_need *need, const tree_node *node,
                       unsigned start, unsigned length, cell_fit *best);

/* How a need fits a w x h box at a page's corner. */
enum { FITS_NOT, FITS_UPRIGHT, FITS_TURNED };
unsigned cby__pool_fit_corner(const cby_pool *pool, const pool_need *need, unsigned w, unsigned h);

/* The best of the first holes that fit, going on from one that cby__tree_find gave; or 0. */
node_id cby__pool_choose(const cby_pool *pool, const pool_need *need, node_id first,
                         unsigned patience);

/* Cuts a leaf for an item from a hole, and turns the item if it must. */
void cby__pool_settle(cby_pool *pool, const pool_need *need, node_id hole, unsigned index,
                      pool_item *item);

/* The same for a spot outside the tree. As one function, the two would take more stack. */
void cby__pool_settle_apart(const cby_pool *pool, const pool_need *need, pool_spot spot,
                            pool_item *item);

static inline void set_rule_alignment(place_rule *rule, unsigned axis, uint16_t align)
{
    rule->align[axis] = align;
    rule->lead[axis] = (uint16_t)round_up(rule->gutter, align);
    rule->pad[axis] = (uint32_t)rule->lead[axis] + rule->gutter + align - 1;
}

/* In the image's texels. */
static inline uint32_t cell_side(const place_rule *rule, unsigned axis, uint32_t side)
{
    return (side + rule->pad[axis]) & (0 - (uint32_t)rule->align[axis]);
}

static inline void make_need(pool_need *need, const place_rule *rule, unsigned w, unsigned h)
{
    need->rule = rule;
    need->size[AXIS_X] = w;
    need->size[AXIS_Y] = h;
    if ((rule->traits & RULE_TURNS) != 0) {
        w = h = w < h ? w : h;
    }
    need->least[AXIS_X] = cell_side(rule, AXIS_X, w) >> rule->narrowing;
    need->least[AXIS_Y] = cell_side(rule, AXIS_Y, h);
}

static inline bool need_is_empty(const pool_need *need)
{
    return need->size[AXIS_X] == 0 || need->size[AXIS_Y] == 0;
}

static inline uint32_t waste_of(uint32_t spare_a, uint32_t spare_b)
{
    return spare_a < spare_b ? spare_a << 16 | spare_b : spare_b << 16 | spare_a;
}

/* Whether cby__pool_fit would succeed, with no call for a plain need or too small a stretch. */
static inline bool fits_stretch(const cby_pool *pool, const cut_tree *tree, const pool_need *need,
                                const tree_node *node, unsigned start, unsigned length)
{
    cell_fit fit;
    return stretch_holds(tree, node, length, need->least) &&
           (need->rule->traits == 0 ||
            cby__pool_fit(pool, need, node, start, length, &fit) != NO_FIT);
}

static inline bool fits_a_page(const cby_pool *pool, const pool_need *need)
{
    const cut_tree *const tree = read_tree(pool);
    return cby__pool_fit_corner(pool, need, tree_width(tree), tree_height(tree)) != FITS_NOT;
}

/* Be one free or not. */
static inline unsigned fit_in_slot(const cby_pool *pool, const pool_need *need)
{
    return pool->rule.suits_slots != 0 && (need->rule->suits_slots != 0 || need_is_empty(need))
               ? cby__pool_fit_corner(pool, need, pool->slot_size[AXIS_X], pool->slot_size[AXIS_Y])
               : FITS_NOT;
}

/* Looks at up to `patience` holes of each class. */
static inline pool_spot search_tree(const cby_pool *pool, const pool_need *need, unsigned patience)
{
    if (need_is_empty(need)) {
        return pool->config.max_items != 0 ? SPOT_FOR_EMPTY : NO_SPOT;
    }
    const node_id first = cby__tree_find(read_tree(pool), need->least, 0, patience);
    return first == 0 || (pool->config.fits == 1 && need->rule->traits == 0)
               ? first
               : cby__pool_choose(pool, need, first, patience);
}

/* A leaf as broad as its hole takes one node, so one is held back for each item still to come;
 * and a few more, since freeing an item does not always give its node back. */
static inline bool can_spare_nodes(const cby_pool *pool, unsigned count)
{
    return read_tree(pool)->spare_count >= pool->free_count[IN_TREE] + NODE_CUSHION + count;
}

/* Whether a search's spot has an item for it, and a node if it needs one. */
static inline bool can_claim(const cby_pool *pool, pool_spot spot)
{
    const cut_tree *const tree = read_tree(pool);
    return spot != NO_SPOT && pool->free_count[IN_TREE] != 0 &&
           (tree->spare_count != 0 || spot == SPOT_FOR_EMPTY);
}

/* Makes an item at a spot that can be claimed, and returns its index. */
static inline unsigned claim_spot(cby_pool *pool, const pool_need *need, pool_spot spot,
                                  unsigned flags, cby_region *out)
{
    const unsigned home = spot == SPOT_IN_SLOT ? IN_SLOT : IN_TREE;
    const unsigned index = pool->first_free[home];
    pool_item *const item = item_at(pool, index);
    pool->first_free[home] = item->link;
    pool->free_count[home]--;
    if (live_count(pool) > pool->peak_live_count) {
        pool->peak_live_count++;
    }
    pool->used_area += (uint32_t)need->size[AXIS_X] * need->size[AXIS_Y];
    if (pool->used_area > pool->peak_used_area) {
        pool->peak_used_area = pool->used_area;
    }
    item->rect.w = (uint16_t)need->size[AXIS_X];
    item->rect.h = (uint16_t)need->size[AXIS_Y];
    item->generation++;
    item->flags = (uint8_t)(flags | (unsigned)need->rule->narrowing << ITEM_NARROWING_SHIFT);
    if (spot > SPOT_IN_SLOT) {
        cby__pool_settle(pool, need, spot, index, item);
    } else {
        cby__pool_settle_apart(pool, need, spot, item);
    }
    describe_item(item, index, out);
    return index;
}

#endif
