/* The tree's invariants. */
#include "../core/integer.h"
#include "tree.h"

static bool links_are_in_range(const cut_tree *tree)
{
    bool in_range = tree->first_spare < tree->node_count;
    for (node_id id = 1; id < tree->node_count; id++) {
        const tree_node *const node = &tree->nodes[id];
        const unsigned kind = node_kind(node);
        in_range = in_range && kind <= NODE_RESERVED && node->next < tree->node_count &&
                   (kind == NODE_SPARE || node->parent < tree->node_count) &&
                   (kind != NODE_BRANCH || node->content < tree->node_count);
    }
    return in_range;
}

/* How many children a branch has, or 0 unless they tile it. Each must point back at the one before
 * it, so the walk cannot loop. */
static unsigned count_tiling_children(const cut_tree *tree, node_id branch_id)
{
    const tree_node *const branch = &tree->nodes[branch_id];
    const tree_node *const above = &tree->nodes[branch->parent];
    uint32_t position = above->start;
    unsigned count = 0;
    node_id prev = 0;
    for (node_id id = branch->content; id != 0; prev = id, id = tree->nodes[id].next, count++) {
        const tree_node *const node = &tree->nodes[id];
        const bool is_empty = node_kind(node) == NODE_EMPTY;
        const bool may_be_empty = prev == 0 && (node->next != 0 || branch->parent == 0);
        if (node_kind(node) == NODE_SPARE || node->parent != branch_id || node->prev != prev ||
            node->start != position || node_axis(node) == node_axis(branch) ||
            is_empty != (node->length == 0) || (is_empty && !(may_be_empty && node->gap != 0)) ||
            (node_kind(node) == NODE_BRANCH && node->tag != branch->tag)) {
            return 0;
        }
        position += (uint32_t)node->length + node->gap;
    }
    return position == (uint32_t)above->start + above->length ? count : 0;
}

static bool nodes_tile_the_pages(const cut_tree *tree, uint8_t pages)
{
    uint32_t accounted_for = (uint32_t)1 + pages + tree->spare_count;
    for (node_id id = 1; id < tree->node_count; id++) {
        const tree_node *const node = &tree->nodes[id];
        const bool is_branch = node_kind(node) == NODE_BRANCH;
        const unsigned children = is_branch ? count_tiling_children(tree, id) : 0;
        if ((is_branch && children == 0) ||
            (id <= pages && (!is_branch || node->parent != 0 || node->tag != id - 1 ||
                             node->start != 0 || node->length != tree_width(tree)))) {
            return false;
        }
        accounted_for += children;
    }
    return accounted_for == tree->node_count;
}

static bool spares_are_chained(const cut_tree *tree)
{
    node_id id = tree->first_spare;
    for (unsigned left = tree->spare_count; left > 0; left--) {
        if (id == 0 || node_kind(&tree->nodes[id]) != NODE_SPARE) {
            return false;
        }
        id = tree->nodes[id].next;
    }
    return id == 0;
}

static bool holes_are_listed(const cut_tree *tree)
{
    uint32_t unlisted = 0;
    uint32_t area = 0;
    for (node_id id = 0; id < tree->node_count; id++) {
        unlisted += tree->nodes[id].gap != 0;
    }
    for (unsigned list = 0; list < HOLE_CLASSES; list++) {
        node_id prev = (node_id)(HOLE_LIST + list);
        for (node_id id = tree->holes[list]; id != 0; prev = id, id = tree->nodes[id].next_hole) {
            if (id >= tree->node_count || node_kind(&tree->nodes[id]) == NODE_SPARE) {
                return false;
            }
            const tree_node *const node = &tree->nodes[id];
            const uint16_t breadth = tree->nodes[node->parent].length;
            if (node->prev_hole != prev || node->gap == 0 ||
                hole_class((unsigned)min_u32(node->gap, breadth)) != list) {
                return false;
            }
            area += (uint32_t)node->gap * breadth;
            unlisted--;
        }
        if ((tree->classes_in_use >> list & 1U) != (tree->holes[list] != 0)) {
            return false;
        }
    }
    return unlisted == 0 && area == tree->free_area;
}

bool cby__tree_is_sound(const cut_tree *tree, uint8_t pages)
{
    return links_are_in_range(tree) && nodes_tile_the_pages(tree, pages) &&
           spares_are_chained(tree) && holes_are_listed(tree);
}
