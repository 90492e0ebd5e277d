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

typedef uint16_t node_id; /* 0 is none; the root of page p is p + 1 */

enum {
    AXIS_X,
    AXIS_Y
};
enum {
    NODE_SPARE,
    NODE_EMPTY,
    NODE_BRANCH,
    NODE_ITEM,
    NODE_RESERVED
};
enum {
    HOLE_CLASSES = 32
};

/* The first hole of class c has HOLE_LIST + c for its predecessor. */
#define HOLE_LIST      0xFFE0U
#define TREE_MAX_NODES 65500U

/* A rectangle that can be indexed by axis. */
typedef struct {
    uint16_t at[2], size[2];
} tree_box;

typedef struct {
    uint16_t start, length, gap;
    node_id parent, prev, next;   /* spare nodes are chained by `next` */
    node_id prev_hole, next_hole; /* while gap > 0: in the list of its size class */
    uint16_t content;             /* branch: the first child; item: the owner's index */
    uint8_t kind_and_axis;
    uint8_t tag; /* branch: the page; item: the owner's to use */
} tree_node;

typedef struct {
    uint32_t free_area;
    uint32_t classes_in_use; /* a bit for each list that is not empty */
    node_id first_spare;
    uint16_t node_count, spare_count, least_spare;
    node_id holes[HOLE_CLASSES]; /* by shorter side, newest first */
    tree_node nodes[];           /* node 0 is the roots' parent, and absorbs writes to "none" */
} cut_tree;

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

static inline uint16_t gap_start(const tree_node *node)
{
    return (uint16_t)(node->start + node->length);
}

static inline uint16_t tree_width(const cut_tree *tree)
{
    return tree->nodes[1].length;
}

static inline uint16_t tree_height(const cut_tree *tree)
{
    return tree->nodes[0].length;
}

/* The first leaf or empty span at or under a node. */
static inline node_id first_leaf(const cut_tree *tree, node_id id)
{
    while (node_kind(&tree->nodes[id]) == NODE_BRANCH) {
        id = tree->nodes[id].content;
    }
    return id;
}

/* The one after `id` under `top`, or 0. */
static inline node_id next_leaf(const cut_tree *tree, node_id id, node_id top)
{
    while (id != top && tree->nodes[id].next == 0) {
        id = tree->nodes[id].parent;
    }
    return id == top ? 0 : first_leaf(tree, tree->nodes[id].next);
}

static inline uint8_t page_of_node(const cut_tree *tree, node_id id)
{
    return tree->nodes[tree->nodes[id].parent].tag;
}

/* A stretch along a node's axis, as broad as the node. */
static inline tree_box stretch_box(const cut_tree *tree, const tree_node *node, uint16_t start,
                                   uint16_t length)
{
    const tree_node *const parent = &tree->nodes[node->parent];
    if (node_axis(node) == AXIS_X) {
        return (tree_box){{start, parent->start}, {length, parent->length}};
    }
    return (tree_box){{parent->start, start}, {parent->length, length}};
}

static inline tree_box span_box(const cut_tree *tree, node_id id)
{
    const tree_node *const node = &tree->nodes[id];
    return stretch_box(tree, node, node->start, node->length);
}

static inline tree_box hole_box(const cut_tree *tree, node_id id)
{
    const tree_node *const node = &tree->nodes[id];
    return stretch_box(tree, node, gap_start(node), node->gap);
}

/* Exact below 8, then four classes to each doubling. */
static inline unsigned hole_class(unsigned side)
{
    unsigned base = 0;
    for (; side >= 8; side >>= 1U) {
        base += 4;
    }
    return base + side < HOLE_CLASSES ? base + side : HOLE_CLASSES - 1;
}

void cby__tree_init(cut_tree *tree, uint16_t node_count, uint8_t pages, uint16_t width,
                    uint16_t height);

/* Cuts `box` out of a hole that contains it, and returns the new leaf, of kind NODE_ITEM. The first
 * cut runs the hole's whole breadth or, with `lengthwise`, its whole length.
 *
 * The caller sees to spare nodes: 1 if the box is as broad as the hole, at most 3 if it lies in the
 * hole's top left corner, and at most 5 anywhere. */
node_id cby__tree_take(cut_tree *tree, node_id hole, const tree_box *box, bool lengthwise);

/* Frees a leaf, merges upward as far as it goes, and returns the hole that holds its space. */
node_id cby__tree_release(cut_tree *tree, node_id leaf);

/* Enlarges every page, and lists the empty ones in order. Widening takes 2 spare nodes a page. */
void cby__tree_grow(cut_tree *tree, uint8_t pages, uint16_t width, uint16_t height);

/* Checks links, tiling, lists and counts, following no index that it has not checked. */
bool cby__tree_is_sound(const cut_tree *tree, uint8_t pages);

#endif
