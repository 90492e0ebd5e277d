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
    uint16_t cell[2][2]; /* [rotated][axis], in the pool's texels */
    uint16_t least[2];   /* no smaller space can fit, whichever way the image lies */
    uint16_t w, h;
    uint16_t lead[2];              /* in the image's texels */
    uint16_t align[2];             /* in the pool's texels */
    uint8_t first_turn, last_turn; /* the values of `rotated` that can fit a page */
    uint8_t narrowing;             /* the image's texels are the pool's, halved this many times */
    uint8_t is_picky;              /* a hole's corner may not do: it has to align, or be in reach */
    uint8_t alignment_tag;         /* the request's own alignment, as two 4-bit logarithms */
} pool_need;

typedef struct {
    uint32_t waste; /* lower is better; 0 is an exact fit */
    uint16_t at[2]; /* of the cell */
    node_id hole;   /* 0 for a slot or an empty image */
    uint8_t rotated;
    uint8_t home;
} pool_spot;

#define NO_SPOT ((pool_spot){.waste = UINT32_MAX})

/* Says which items must stay where they are. */
typedef struct {
    bool (*holds)(const void *owner, uint16_t index); /* null: none */
    const void *owner;
} item_guard;

static inline bool need_is_empty(const pool_need *need)
{
    return need->w == 0 || need->h == 0;
}

static inline uint32_t cell_side(uint32_t side, uint32_t gutter, uint32_t align)
{
    return round_up(gutter, align) + round_up(side + gutter, align);
}

/* The quick test that turns most holes away. */
static inline bool hole_may_fit(const cut_tree *tree, node_id id, const pool_need *need)
{
    const tree_node *const node = &tree->nodes[id];
    const unsigned axis = node_axis(node);
    return node->gap >= need->least[axis] &&
           tree->nodes[node->parent].length >= need->least[axis ^ 1U];
}

/* Fails with CBY_ERR_ARGUMENT, or CBY_ERR_TOO_LARGE for a page. `request` may be null. */
cby_status cby__pool_need(const cby_pool *pool, uint16_t w, uint16_t h, const cby_request *request,
                          pool_need *need);

/* The need of a live item, lying as it does. */
void cby__pool_need_of_item(const cby_pool *pool, uint16_t index, pool_need *need);

/* The cell of a live item that is not empty, in the item's own texels. */
cby_rect cby__pool_cell(const cby_pool *pool, uint16_t index);

/* Whether a need fits a space. Updates `best` where it fits better than that, naming `hole`. */
bool cby__pool_fit(const cby_pool *pool, const pool_need *need, const tree_box *space, node_id hole,
                   pool_spot *best);

/* Whether a need fits a slot, free or not. */
bool cby__pool_fit_slot(const cby_pool *pool, const pool_need *need, pool_spot *spot);

/* The best of the first holes that fit, looking at up to `patience` of each class. */
bool cby__pool_search(const cby_pool *pool, const pool_need *need, uint16_t patience,
                      pool_spot *best);

#define FULL_SEARCH 0xFFFFU

/* How many items lie under a node; more than `limit` if any must stay. */
unsigned cby__pool_count_items(const cby_pool *pool, node_id top, const item_guard *guard,
                               unsigned limit);

/* Whether the tree would have a hole for a need if all that may go were freed. */
bool cby__pool_could_fit(const cby_pool *pool, const pool_need *need, const item_guard *guard);

/* Whether the spot's home has a free item, and the tree a node for it. */
static inline bool can_claim(const cby_pool *pool, const pool_spot *spot)
{
    const cut_tree *const tree = const_tree_of(pool);
    return pool->free_count[spot->home] != 0 &&
           (spot->hole == 0 || tree->spare_count != 0 || tree->nodes[spot->hole].length == 0);
}

/* Cuts a leaf for a live item at a spot in a hole, and records that place in the item. */
void cby__pool_settle(cby_pool *pool, uint16_t index, const pool_need *need, const pool_spot *spot);

/* Makes an item at a spot that can be claimed, and returns its index. */
uint16_t cby__pool_claim(cby_pool *pool, const pool_need *need, const pool_spot *spot);

#endif
