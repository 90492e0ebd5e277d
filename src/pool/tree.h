/* The guillotine tree. It knows rectangles, and nothing of gutters, rotation or handles.
 *
 * A node is a span along one axis, followed by a gap that may be empty. Across that axis both are
 * as broad as the parent is long. Siblings tile their parent, and axes alternate with depth.
 *
 *     +-----+---+--------+      page
 *     |  A  | B |        |       '- row (y), gap 3
 *     |     +---+  gap 2 |           |- A (x)
 *     |     | 1 |        |           '- column (x), gap 2
 *     +-----+---+--------+               '- B (y), gap 1
 *     |      gap 3       |
 *     +------------------+
 *
 * Free space has no nodes of its own: a hole is a gap, and goes by the name of the node before it.
 * So two holes are never siblings, and freeing never needs a node. Where a branch begins with a
 * hole, its first child is a span of length 0.
 *
 * What it cannot do: merge holes that lie side by side under different parents. */
#ifndef CUBBY_POOL_TREE_H
#define CUBBY_POOL_TREE_H

#include <stdbool.h>

#include "cubby/types.h"

/* Working values are `unsigned`, which holds any coordinate and costs no narrowing. */
typedef unsigned node_id; /* 0 is none */

enum { AXIS_X, AXIS_Y };
enum { NODE_SPARE, NODE_EMPTY, NODE_BRANCH, NODE_ITEM, NODE_RESERVED };
enum { HOLE_CLASSES = 32 };

/* The first hole of class c has HOLE_LIST + c for its predecessor. */
#define HOLE_LIST      0xFFE0U
#define TREE_MAX_NODES 65500U

/* A rectangle that can be indexed by axis. */
typedef struct {
    unsigned at[2], size[2];
} tree_box;

typedef struct {
    uint16_t start, length, gap;
    uint16_t parent, prev, next;   /* spare nodes are chained by `next` */
    uint16_t prev_hole, next_hole; /* while gap > 0: in the list of its size class */
    uint16_t content;              /* branch: the first child; item: the owner's index */
    uint8_t kind_and_axis;
    uint8_t tag; /* branch: the page; item: the owner's to use */
} tree_node;

/* It lies where the first nodes would, so that finding a node takes no offset. */
typedef struct {
    tree_node none; /* node 0: the roots' parent, which also absorbs writes to missing neighbours */
    uint32_t free_area;
    uint32_t classes_in_use; /* a bit for each list that is not empty */
    uint16_t first_spare, spare_count;
    uint32_t node_end;
    uint16_t holes[HOLE_CLASSES]; /* by shorter side, newest first */
} cut_tree;

/* The root of page p is FIRST_ROOT + p. */
#define FIRST_ROOT ((node_id)(sizeof(cut_tree) / sizeof(tree_node)))

static inline tree_node *node_at(cut_tree *tree, node_id id)
{
    return (tree_node *)(void *)((uint8_t *)tree + id * sizeof(tree_node));
}

static inline const tree_node *read_node(const cut_tree *tree, node_id id)
{
    return (const tree_node *)(const void *)((const uint8_t *)tree + id * sizeof(tree_node));
}

static inline const tree_node *parent_of(const cut_tree *tree, const tree_node *node)
{
    return read_node(tree, node->parent);
}

static inline unsigned node_axis(const tree_node *node)
{
    return node->kind_and_axis & 1U;
}

static inline unsigned node_kind(const tree_node *node)
{
    return node->kind_and_axis >> 1U;
}

static inline void set_node_kind(tree_node *node, unsigned kind)
{
    node->kind_and_axis = (uint8_t)(kind << 1U | node_axis(node));
}

static inline unsigned gap_start(const tree_node *node)
{
    return (unsigned)node->start + node->length;
}

static inline unsigned gap_end(const tree_node *node)
{
    return gap_start(node) + node->gap;
}

static inline uint16_t tree_width(const cut_tree *tree)
{
    return read_node(tree, FIRST_ROOT)->length;
}

static inline uint16_t tree_height(const cut_tree *tree)
{
    return tree->none.length;
}

static inline uint8_t page_of_node(const cut_tree *tree, node_id id)
{
    return parent_of(tree, read_node(tree, id))->tag;
}

/* A stretch along a node's axis, as broad as the node. */
static inline void stretch_box(const cut_tree *tree, const tree_node *node, unsigned start,
                               unsigned length, tree_box *box)
{
    const unsigned axis = node_axis(node);
    box->at[axis] = start;
    box->size[axis] = length;
    box->at[axis ^ 1U] = parent_of(tree, node)->start;
    box->size[axis ^ 1U] = parent_of(tree, node)->length;
}

static inline void span_box(const cut_tree *tree, const tree_node *node, tree_box *box)
{
    stretch_box(tree, node, node->start, node->length, box);
}

static inline void hole_box(const cut_tree *tree, const tree_node *node, tree_box *box)
{
    stretch_box(tree, node, gap_start(node), node->gap, box);
}

static inline cby_rect rect_of_box(const tree_box *box)
{
    return (cby_rect){(uint16_t)box->at[AXIS_X], (uint16_t)box->at[AXIS_Y],
                      (uint16_t)box->size[AXIS_X], (uint16_t)box->size[AXIS_Y]};
}

/* Exact below 8, then four classes to each doubling. */
static inline unsigned hole_class(unsigned side)
{
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__ARM_FEATURE_CLZ))
    const unsigned halvings = (31U ^ (unsigned)__builtin_clz(side | 4U)) - 2;
#else
    unsigned halvings = 0;
    while (side >> halvings >= 8) {
        halvings++;
    }
#endif
    const unsigned class_of_side = 4 * halvings + (side >> halvings);
    return class_of_side < HOLE_CLASSES ? class_of_side : HOLE_CLASSES - 1;
}

/* Whether a stretch along a node's axis is at least as large as `least`. */
static inline bool stretch_holds(const cut_tree *tree, const tree_node *node, unsigned length,
                                 const uint32_t *least)
{
    const unsigned axis = node_axis(node);
    return length >= least[axis] && parent_of(tree, node)->length >= least[axis ^ 1U];
}

/* The memory, up to node `node_end`, must hold zeros. */
void cby__tree_init(cut_tree *tree, node_id node_end, unsigned pages, uint16_t width,
                    uint16_t height);

/* A hole that is at least as large as `least`: the first, or the next after one that was found.
 * Goes up the classes, looking at up to `patience` holes of each. Returns 0 if it finds none. */
node_id cby__tree_find(const cut_tree *tree, const uint32_t *least, node_id after,
                       unsigned patience);

/* Cuts a leaf of kind NODE_ITEM from a hole's top left corner, and returns it. The first cut runs
 * the hole's whole breadth or, with `lengthwise`, its whole length.
 *
 * The caller sees to spare nodes: 1 for a leaf as broad as the hole, else up to this many. */
enum { MOST_NODES_FOR_A_CORNER = 3 };
node_id cby__tree_take(cut_tree *tree, node_id hole, unsigned length, unsigned breadth,
                       bool lengthwise);

/* The same for a box anywhere in the hole, which takes up to MOST_NODES_FOR_A_BOX. */
enum { MOST_NODES_FOR_A_BOX = 5 };
node_id cby__tree_take_box(cut_tree *tree, node_id hole, const tree_box *box, bool lengthwise);

/* Frees a leaf, merges upward as far as it goes, and returns the hole that holds its space. */
node_id cby__tree_release(cut_tree *tree, node_id leaf);

/* Enlarges every page, and lists the empty ones in order. Widening takes 2 spare nodes a page. */
void cby__tree_grow(cut_tree *tree, unsigned pages, uint16_t width, uint16_t height);

/* Checks links, tiling, lists and counts, following no index that it has not checked. */
bool cby__tree_is_sound(const cut_tree *tree, unsigned pages);

#endif
