#include "tree.h"

#include "../core/integer.h"

static void unlist_hole(cut_tree *tree, const tree_node *node)
{
    if (node->gap == 0) {
        return;
    }
    const node_id prev = node->prev_hole;
    const node_id next = node->next_hole;
    tree->nodes[next].prev_hole = prev;
    if (prev < HOLE_LIST) {
        tree->nodes[prev].next_hole = next;
        return;
    }
    tree->holes[prev - HOLE_LIST] = next;
    if (next == 0) {
        tree->classes_in_use ^= UINT32_C(1) << (prev - HOLE_LIST);
    }
}

static void list_hole(cut_tree *tree, node_id id)
{
    tree_node *const node = &tree->nodes[id];
    if (node->gap == 0) {
        return;
    }
    const unsigned list =
        hole_class((unsigned)min_u32(node->gap, tree->nodes[node->parent].length));
    node->prev_hole = (node_id)(HOLE_LIST + list);
    node->next_hole = tree->holes[list];
    tree->nodes[node->next_hole].prev_hole = id;
    tree->holes[list] = id;
    tree->classes_in_use |= UINT32_C(1) << list;
}

static node_id take_spare(cut_tree *tree)
{
    const node_id id = tree->first_spare;
    tree->first_spare = tree->nodes[id].next;
    tree->spare_count--;
    return id;
}

static void make_spare(cut_tree *tree, node_id id)
{
    tree_node *const node = &tree->nodes[id];
    node->kind_and_axis = NODE_SPARE;
    node->gap = 0;
    node->next = tree->first_spare;
    tree->first_spare = id;
    tree->spare_count++;
}

static void note_spare_low(cut_tree *tree)
{
    if (tree->spare_count < tree->least_spare) {
        tree->least_spare = tree->spare_count;
    }
}

/* Makes a span a branch, and returns its only child: empty, with all of it for an unlisted gap. */
static node_id branch_out(cut_tree *tree, node_id id)
{
    const node_id child_id = take_spare(tree);
    tree_node *const node = &tree->nodes[id];
    tree_node *const child = &tree->nodes[child_id];
    const tree_node *const parent = &tree->nodes[node->parent];
    child->start = parent->start;
    child->length = 0;
    child->gap = parent->length;
    child->parent = id;
    child->prev = 0;
    child->next = 0;
    child->kind_and_axis = (uint8_t)(NODE_EMPTY << 1U | (node_axis(node) ^ 1U));
    node->content = child_id;
    node->tag = node->parent == 0 ? (uint8_t)(id - 1) : parent->tag;
    set_node_kind(node, NODE_BRANCH);
    return child_id;
}

/* Makes a span of part of an unlisted gap, and lists the holes that remain on either side. */
static node_id cut_span(cut_tree *tree, node_id hole, uint16_t start, uint16_t length)
{
    tree_node *const before = &tree->nodes[hole];
    const uint16_t end = (uint16_t)(gap_start(before) + before->gap);
    node_id id = hole;
    if (start != before->start) {
        id = take_spare(tree);
        tree_node *const added = &tree->nodes[id];
        added->start = start;
        added->parent = before->parent;
        added->prev = hole;
        added->next = before->next;
        added->kind_and_axis = before->kind_and_axis;
        tree->nodes[before->next].prev = id;
        before->next = id;
        before->gap = (uint16_t)(start - gap_start(before));
        list_hole(tree, hole);
    }
    tree->nodes[id].length = length;
    tree->nodes[id].gap = (uint16_t)(end - start - length);
    list_hole(tree, id);
    return id;
}

void cby__tree_init(cut_tree *tree, uint16_t node_count, uint8_t pages, uint16_t width,
                    uint16_t height)
{
    *tree = (cut_tree){.node_count = node_count, .free_area = (uint32_t)width * height * pages};
    tree->nodes[0] = (tree_node){.length = height};
    for (node_id id = (node_id)(node_count - 1); id > pages; id--) {
        make_spare(tree, id);
    }
    /* Lists give their newest hole first, so the last page goes in first. */
    for (node_id root = pages; root > 0; root--) {
        tree->nodes[root] = (tree_node){.length = width};
        list_hole(tree, branch_out(tree, root));
    }
    tree->least_spare = tree->spare_count;
}

node_id cby__tree_take(cut_tree *tree, node_id hole, const tree_box *box, bool lengthwise)
{
    const tree_node *const node = &tree->nodes[hole];
    unsigned axis = node_axis(node);
    uint16_t start = lengthwise ? gap_start(node) : box->at[axis];
    uint16_t length = lengthwise ? node->gap : box->size[axis];
    node_id id = hole;
    unlist_hole(tree, node);
    for (;;) {
        id = cut_span(tree, id, start, length);
        axis ^= 1U;
        start = box->at[axis];
        length = box->size[axis];
        if (tree->nodes[tree->nodes[id].parent].length == length) {
            break;
        }
        id = branch_out(tree, id);
    }
    set_node_kind(&tree->nodes[id], NODE_ITEM);
    tree->free_area -= (uint32_t)box->size[AXIS_X] * box->size[AXIS_Y];
    note_spare_low(tree);
    return id;
}

/* Turns a span into part of a gap, and returns the node that the unlisted gap belongs to. */
static node_id dissolve_span(cut_tree *tree, node_id id)
{
    tree_node *const node = &tree->nodes[id];
    const node_id prev = node->prev;
    const uint16_t freed = (uint16_t)(node->length + node->gap);
    unlist_hole(tree, node);
    if (prev == 0) {
        node->length = 0;
        node->gap = freed;
        set_node_kind(node, NODE_EMPTY);
        return id;
    }
    tree_node *const before = &tree->nodes[prev];
    unlist_hole(tree, before);
    before->gap = (uint16_t)(before->gap + freed);
    before->next = node->next;
    tree->nodes[node->next].prev = prev;
    make_spare(tree, id);
    return prev;
}

node_id cby__tree_release(cut_tree *tree, node_id leaf)
{
    node_id id = leaf;
    tree->free_area +=
        (uint32_t)tree->nodes[id].length * tree->nodes[tree->nodes[id].parent].length;
    for (;;) {
        const node_id hole = dissolve_span(tree, id);
        const tree_node *const node = &tree->nodes[hole];
        id = node->parent;
        const bool fills_parent = node->length == 0 && node->next == 0;
        if (!fills_parent || tree->nodes[id].parent == 0) {
            list_hole(tree, hole);
            return hole;
        }
        make_spare(tree, hole);
    }
}

/* Adds to the gap after a branch's last child. */
static void extend_branch(cut_tree *tree, node_id branch, uint16_t more)
{
    node_id last = tree->nodes[branch].content;
    while (tree->nodes[last].next != 0) {
        last = tree->nodes[last].next;
    }
    unlist_hole(tree, &tree->nodes[last]);
    tree->nodes[last].gap = (uint16_t)(tree->nodes[last].gap + more);
    list_hole(tree, last);
}

/* Moves a root's rows two levels down, into the first column of a single row that spans the page,
 * so that there is a place for a gap beside them. */
static void push_rows_down(cut_tree *tree, node_id root)
{
    const node_id first = tree->nodes[root].content;
    node_id column = root;
    for (unsigned level = 0; level < 2; level++) {
        column = branch_out(tree, column);
        tree->nodes[column].length = tree->nodes[column].gap;
        tree->nodes[column].gap = 0;
    }
    tree->nodes[column].content = first;
    tree->nodes[column].tag = tree->nodes[root].tag;
    set_node_kind(&tree->nodes[column], NODE_BRANCH);
    for (node_id id = first; id != 0; id = tree->nodes[id].next) {
        tree->nodes[id].parent = column;
    }
    note_spare_low(tree);
}

static void widen_page(cut_tree *tree, node_id root, uint16_t more)
{
    const tree_node *const first = &tree->nodes[tree->nodes[root].content];
    const bool is_empty = first->length == 0 && first->next == 0;
    if (more != 0 && !is_empty) {
        if (first->length != tree_height(tree) || node_kind(first) != NODE_BRANCH) {
            push_rows_down(tree, root);
        }
        extend_branch(tree, tree->nodes[root].content, more);
    }
    tree->nodes[root].length = (uint16_t)(tree->nodes[root].length + more);
}

void cby__tree_grow(cut_tree *tree, uint8_t pages, uint16_t width, uint16_t height)
{
    const uint16_t old_width = tree_width(tree);
    const uint16_t old_height = tree_height(tree);
    for (node_id root = pages; root > 0; root--) {
        widen_page(tree, root, (uint16_t)(width - old_width));
        extend_branch(tree, root, (uint16_t)(height - old_height));
    }
    tree->nodes[0].length = height;
    tree->free_area += ((uint32_t)width * height - (uint32_t)old_width * old_height) * pages;
}
