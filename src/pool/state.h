/* What a pool is made of. In the arena: struct cby_pool, its items, then its tree.
 *
 * A handle names an item, and the item names its leaf. That step is what lets a region move. */
#ifndef CUBBY_POOL_STATE_H
#define CUBBY_POOL_STATE_H

#include "cubby/pool.h"

#include "../core/handle.h"
#include "../core/integer.h"
#include "../core/rect.h"
#include "tree.h"

#define NO_ITEM 0xFFFFU

enum {
    ITEM_ROTATED = 1,
    ITEM_PINNED = 2,
    ITEM_CACHED = 4,  /* a cache owns it */
    ITEM_DROPPED = 8, /* by its cache, while in flight */
    ITEM_NARROWING_SHIFT = 6
};

/* The first max_items serve the tree and empty images. Each of the rest is bound to one slot, and
 * keeps that slot's x, y and page for ever. */
typedef struct {
    cby_rect rect;
    uint16_t generation;
    /* Free: the next free item. In the tree: its leaf, or 0 if empty. In a slot: its alignment. */
    uint16_t link;
    uint8_t page;
    uint8_t flags;
} pool_item;

enum { IN_TREE, IN_SLOT };
enum { MAX_NARROWING = 3 };
enum { NODES_A_PAGE = 3, NODE_CUSHION = 6, NODES_TO_SPARE = 6 + NODE_CUSHION };

/* A rule with none of these is plain: the cell lies upright in a hole's corner. */
enum {
    RULE_TURNS = 1,
    RULE_IS_PICKY = 2,     /* a cell must be aligned more strictly than holes are, or be in reach */
    RULE_IS_UNFINISHED = 4 /* the pool's own rule, where it has a reach: it lacks the placer */
};

/* Reached through a pointer, so that only the calls that take a request link it. */
typedef struct picky_placer picky_placer;

/* How images are placed, worked out once from the config or from a request. */
typedef struct {
    uint8_t traits;
    uint8_t gutter;
    uint8_t narrowing;         /* the image's texels are the pool's, halved this many times */
    uint8_t suits_slots;       /* there are slots, and their grid is aligned as asked */
    uint8_t alignment_tag;     /* a request's own alignment, as two 4-bit logarithms */
    uint16_t align[2];         /* in the image's texels */
    uint16_t lead[2];          /* from the cell's corner to the image's */
    uint32_t pad[2];           /* a side plus this, rounded down to the alignment, is the cell's */
    const picky_placer *picky; /* null in the pool's own rule */
} place_rule;

/* The order keeps the busy fields within the short offsets of Thumb's loads. */
struct cby_pool {
    place_rule rule; /* for a request with no options */
    uint8_t has_reserved;
    uint8_t keeps_slivers;                 /* as a cache's pool does, once it has had to evict */
    uint16_t first_free[2], free_count[2]; /* IN_TREE and IN_SLOT */
    uint16_t item_count, peak_live_count;
    uint16_t slot_size[2];  /* of a slot's cell */
    cby_pool_config config; /* with `pages` and `fits` filled in */
    uint32_t items_offset, tree_offset;
    uint32_t used_area, peak_used_area;
    uint32_t refusals[4];       /* from CBY_ERR_TOO_LARGE down */
    uint32_t compaction_cursor; /* where this pass has got to; 0 between passes */
};

static inline uint32_t item_count_for(const cby_pool_config *config)
{
    return config->max_items +
           (uint32_t)config->slot_columns * config->slot_rows * max_u32(config->pages, 1);
}

static inline uint32_t node_end_for(const cby_pool_config *config)
{
    return FIRST_ROOT + (uint32_t)13 * config->max_items / 8 +
           (uint32_t)NODES_A_PAGE * max_u32(config->pages, 1) + config->extra_nodes +
           NODES_TO_SPARE;
}

static inline uint32_t tree_offset_for(uint32_t item_count)
{
    return round_up((uint32_t)sizeof(cby_pool) + item_count * (uint32_t)sizeof(pool_item), 4);
}

/* The offset never varies. Stored, it stops compilers from folding it into each field's, where it
 * is too large for Thumb. */
static inline pool_item *item_at(cby_pool *pool, unsigned index)
{
    return (pool_item *)(void *)((uint8_t *)pool + pool->items_offset) + index;
}

static inline const pool_item *read_item(const cby_pool *pool, unsigned index)
{
    return (const pool_item *)(const void *)((const uint8_t *)pool + pool->items_offset) + index;
}

static inline cut_tree *tree_of(cby_pool *pool)
{
    return (cut_tree *)(void *)((uint8_t *)pool + pool->tree_offset);
}

static inline const cut_tree *read_tree(const cby_pool *pool)
{
    return (const cut_tree *)(const void *)((const uint8_t *)pool + pool->tree_offset);
}

/* IN_TREE or IN_SLOT. */
static inline unsigned home_of(const cby_pool *pool, unsigned index)
{
    return index >= pool->config.max_items ? IN_SLOT : IN_TREE;
}

/* A live item's leaf; 0 for a slot or an empty image. */
static inline node_id leaf_of(const cby_pool *pool, unsigned index)
{
    return home_of(pool, index) == IN_TREE ? read_item(pool, index)->link : 0;
}

/* How many times an item's texels halve the pool's. */
static inline unsigned narrowing_of(const pool_item *item)
{
    return item->flags >> ITEM_NARROWING_SHIFT;
}

static inline uint32_t area_of_item(const pool_item *item)
{
    return (uint32_t)item->rect.w * item->rect.h;
}

static inline unsigned live_count(const cby_pool *pool)
{
    return (unsigned)pool->item_count - pool->free_count[IN_TREE] - pool->free_count[IN_SLOT];
}

static inline bool item_has_size(const pool_item *item, uint16_t w, uint16_t h)
{
    return (item->flags & ITEM_ROTATED) == 0 ? item->rect.w == w && item->rect.h == h
                                             : item->rect.w == h && item->rect.h == w;
}

static inline bool is_live_handle(const cby_pool *pool, cby_handle handle)
{
    return CBY_INDEX(handle) < pool->item_count &&
           handle_matches(handle, read_item(pool, CBY_INDEX(handle))->generation);
}

/* Whether a handle is live and the caller's, not a cache's. */
static inline cby_status check_own_handle(const cby_pool *pool, cby_handle handle)
{
    if (pool == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    if (!is_live_handle(pool, handle)) {
        return CBY_ERR_STALE;
    }
    return (read_item(pool, CBY_INDEX(handle))->flags & ITEM_CACHED) != 0 ? CBY_ERR_BUSY : CBY_OK;
}

static inline void describe_item(const pool_item *item, unsigned index, cby_region *out)
{
    out->rect = item->rect;
    out->handle = handle_of(index, item->generation);
    out->page = item->page;
    out->rotated = item->flags & ITEM_ROTATED;
}

/* Whether all pages' texels can be counted in 32 bits, and a row of the narrowest in 16. */
static inline bool pages_are_countable(const cby_pool_config *config, uint16_t width,
                                       uint16_t height)
{
    const uint32_t columns = (uint32_t)width * config->pages;
    return ((columns >> 16) * height + (((columns & 0xFFFFU) * height) >> 16)) >> 16 == 0 &&
           (config->depth == 0 || width >> (16 - MAX_NARROWING) == 0);
}

/* A page's side without the odd end that no aligned cell can use. */
static inline uint16_t usable_side(uint16_t side, uint16_t align)
{
    return (uint16_t)(side & (0U - align));
}

/* Whether all that init worked out from the config is still as it was. */
bool cby__pool_matches_config(const cby_pool *pool);

/* Frees a live item. Returns the hole that holds its space now, or 0 if it had no leaf. */
node_id cby__pool_release(cby_pool *pool, unsigned index);

#endif
