/* The tree's invariants. */
#include "../core/integer.h"
#include "tree.h"

static bool is_node_or_none(const cut_tree *tree, node_id id)
{
    return id == 0 || (id >= FIRST_ROOT && id < tree->node_end);
}

static bool links_are_in_range(const cut_tree *tree)
{
    bool in_range =
        is_node_or_none(tree, tree->first_spare) && tree->none.parent == 0 && tree->none.start == 0;
    for (node_id id = FIRST_ROOT; id < tree->node_end; id++) {
        const tree_node *const node = read_node(tree, id);
        in_range = in_range && node_kind(node) <= NODE_RESERVED &&
                   is_node_or_none(tree, node->next) && is_node_or_none(tree, node->parent) &&
                   (node_kind(node) != NODE_BRANCH || is_node_or_none(tree, node->content));
    }
    return in_range;
}

/* How many children a branch has, or 0 unless they tile it. Each must point back at the one before
 * it, so the walk cannot loop. */
static unsigned count_tiling_children(const cut_tree *tree, node_id branch_id)
{
    const tree_node *const branch = read_node(tree, branch_id);
    const tree_node *const above = read_node(tree, branch->parent);
    uint32_t position = above->start;
    unsigned count = 0;
    node_id prev = 0;
    for (node_id id = branch->content; id != 0;
         prev = id, id = read_node(tree, id)->next, count++) {
        const tree_node *const node = read_node(tree, id);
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

static bool nodes_tile_the_pages(const cut_tree *tree, unsigned pages)
{
    uint32_t accounted_for = (uint32_t)FIRST_ROOT + pages + tree->spare_count;
    for (node_id id = FIRST_ROOT; id < tree->node_end; id++) {
        const tree_node *const node = read_node(tree, id);
        const bool is_branch = node_kind(node) == NODE_BRANCH;
        const unsigned children = is_branch ? count_tiling_children(tree, id) : 0;
        if ((is_branch && children == 0) ||
            (id < FIRST_ROOT + pages &&
             (!is_branch || node->parent != 0 || node->tag != id - FIRST_ROOT || node->start != 0 ||
              node->length != tree_width(tree)))) {
            return false;
        }
        accounted_for += children;
    }
    return accounted_for == tree->node_end;
}

static bool spares_are_chained(const cut_tree *tree)
{
    node_id id = tree->first_spare;
    for (unsigned left = tree->spare_count; left > 0; left--) {
        if (id == 0 || node_kind(read_node(tree, id)) != NODE_SPARE) {
            return false;
        }
        id = read_node(tree, id)->next;
    }
    return id == 0;
}

static bool holes_are_listed(const cut_tree *tree)
{
    uint32_t unlisted = 0;
    uint32_t area = 0;
    for (node_id id = FIRST_ROOT; id < tree->node_end; id++) {
        unlisted += read_node(tree, id)->gap != 0;
    }
    for (unsigned list = 0; list < HOLE_CLASSES; list++) {
        node_id prev = HOLE_LIST + list;
        for (node_id id = tree->holes[list]; id != 0;
             prev = id, id = read_node(tree, id)->next_hole) {
            if (!is_node_or_none(tree, id) || node_kind(read_node(tree, id)) == NODE_SPARE) {
                return false;
            }
            const tree_node *const node = read_node(tree, id);
            const uint16_t breadth = read_node(tree, node->parent)->length;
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

bool cby__tree_is_sound(const cut_tree *tree, unsigned pages)
{
    return links_are_in_range(tree) && nodes_tile_the_pages(tree, pages) &&
           spares_are_chained(tree) && holes_are_listed(tree);
}
