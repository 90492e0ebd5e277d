#include "tree.h"

#include "../core/integer.h"

static inline void unlist_hole(cut_tree *tree, const tree_node *node)
{
    const node_id prev = node->prev_hole;
    const uint16_t next = node->next_hole;
    if (node->gap == 0) {
        return;
    }
    node_at(tree, next)->prev_hole = (uint16_t)prev;
    if (prev < HOLE_LIST) {
        node_at(tree, prev)->next_hole = next;
        return;
    }
    tree->holes[prev - HOLE_LIST] = next;
    if (next == 0) {
        tree->classes_in_use ^= UINT32_C(1) << (prev - HOLE_LIST);
    }
}

/* Gives a node its gap, which was not listed, and lists it. */
static inline void set_gap(cut_tree *tree, node_id id, unsigned gap, unsigned breadth)
{
    tree_node *const node = node_at(tree, id);
    node->gap = (uint16_t)gap;
    if (gap == 0) {
        return;
    }
    const unsigned list = hole_class(gap < breadth ? gap : breadth);
    const uint16_t next = tree->holes[list];
    tree->holes[list] = (uint16_t)id;
    tree->classes_in_use |= UINT32_C(1) << list;
    node->prev_hole = (uint16_t)(HOLE_LIST + list);
    node->next_hole = next;
    node_at(tree, next)->prev_hole = (uint16_t)id;
}

static inline node_id take_spare(cut_tree *tree)
{
    const node_id id = tree->first_spare;
    tree->first_spare = node_at(tree, id)->next;
    tree->spare_count--;
    return id;
}

static inline void make_spare(cut_tree *tree, node_id id)
{
    tree_node *const node = node_at(tree, id);
    node->kind_and_axis = NODE_SPARE;
    node->gap = 0;
    node->next = tree->first_spare;
    tree->first_spare = (uint16_t)id;
    tree->spare_count++;
}

/* Makes a span a branch, and returns its only child, whose length and gap are still to be set. */
static inline node_id branch_out(cut_tree *tree, node_id id)
{
    const node_id child_id = take_spare(tree);
    tree_node *const node = node_at(tree, id);
    tree_node *const child = node_at(tree, child_id);
    const unsigned axis = node_axis(node);
    child->start = parent_of(tree, node)->start;
    child->length = 0;
    child->parent = (uint16_t)id;
    child->prev = 0;
    child->next = 0;
    child->kind_and_axis = (uint8_t)(NODE_EMPTY << 1U | (axis ^ 1U));
    node->content = (uint16_t)child_id;
    node->tag = parent_of(tree, node)->tag;
    node->kind_and_axis = (uint8_t)(NODE_BRANCH << 1U | axis);
    return child_id;
}

/* Hands a node's unlisted gap to a new sibling, and returns that. */
static inline node_id add_sibling(cut_tree *tree, node_id before_id)
{
    tree_node *const before = node_at(tree, before_id);
    const node_id next = before->next;
    const node_id id = take_spare(tree);
    tree_node *const node = node_at(tree, id);
    node->start = (uint16_t)gap_start(before);
    node->next = (uint16_t)next;
    node->kind_and_axis = before->kind_and_axis;
    node->parent = before->parent;
    node_at(tree, next)->prev = (uint16_t)id;
    node->prev = (uint16_t)before_id;
    before->next = (uint16_t)id;
    before->gap = 0;
    return id;
}

void cby__tree_init(cut_tree *tree, node_id node_end, unsigned pages, uint16_t width,
                    uint16_t height)
{
    tree->none.length = height;
    tree->node_end = node_end;
    /* Lists give their newest hole first, so the last page goes in first. */
    for (node_id id = node_end - 1; id >= FIRST_ROOT; id--) {
        if (id >= FIRST_ROOT + pages) {
            make_spare(tree, id);
            continue;
        }
        tree->none.tag = (uint8_t)(id - FIRST_ROOT);
        tree->free_area += (uint32_t)width * height;
        node_at(tree, id)->length = width;
        set_gap(tree, branch_out(tree, id), height, width);
    }
}

node_id cby__tree_find(const cut_tree *tree, const uint32_t *least, node_id after,
                       unsigned patience)
{
    const tree_node *node = read_node(tree, after);
    unsigned list =
        hole_class((unsigned)(after != 0 ? min_u32(node->gap, parent_of(tree, node)->length)
                                         : min_u32(least[AXIS_X], least[AXIS_Y])));
    node_id id = after != 0 ? node->next_hole : tree->holes[list];
    for (;;) {
        if (id != 0) {
            unsigned looks_left = patience;
            do {
                node = read_node(tree, id);
                if (stretch_holds(tree, node, node->gap, least)) {
                    return id;
                }
                id = node->next_hole;
            } while (id != 0 && --looks_left != 0);
        }
        if (tree->classes_in_use >> list <= 1) {
            return 0;
        }
        id = tree->holes[++list];
    }
}

node_id cby__tree_take(cut_tree *tree, node_id hole, unsigned length, unsigned breadth,
                       bool lengthwise)
{
    const tree_node *const before = node_at(tree, hole);
    unsigned room = before->gap;
    unsigned cut = lengthwise ? room : length;
    tree->free_area -= (uint32_t)length * breadth;
    unlist_hole(tree, before);
    /* Each level down, length and breadth change places. */
    for (node_id id = before->length != 0 ? add_sibling(tree, hole) : hole;;
         id = branch_out(tree, id)) {
        tree_node *const node = node_at(tree, id);
        const unsigned gap = room - cut;
        room = parent_of(tree, node)->length;
        node->length = (uint16_t)cut;
        set_gap(tree, id, gap, room);
        if (room == breadth) {
            set_node_kind(node, NODE_ITEM);
            return id;
        }
        cut = breadth;
        breadth = length;
        length = cut;
    }
}

/* What lies before the box is taken too, as up to two strips, and then given back. */
node_id cby__tree_take_box(cut_tree *tree, node_id hole, const tree_box *box, bool lengthwise)
{
    const tree_node *const node = node_at(tree, hole);
    const tree_node *const parent = parent_of(tree, node);
    const unsigned along = node_axis(node);
    const unsigned length = box->size[along];
    const unsigned breadth = box->size[along ^ 1U];
    const unsigned skip_along = box->at[along] - gap_start(node);
    const unsigned skip_across = box->at[along ^ 1U] - parent->start;
    const node_id rest =
        skip_along != 0 ? cby__tree_take(tree, hole, skip_along, parent->length, false) : hole;
    node_id leaf = 0;
    if (skip_across == 0) {
        leaf = cby__tree_take(tree, rest, length, breadth, lengthwise);
    } else {
        const node_id strip = cby__tree_take(
            tree, rest, lengthwise ? node_at(tree, rest)->gap : length, skip_across, false);
        leaf = cby__tree_take(tree, strip, box->size[along ^ 1U], box->size[along], false);
        cby__tree_release(tree, strip);
    }
    if (skip_along != 0) {
        cby__tree_release(tree, rest);
    }
    return leaf;
}

node_id cby__tree_release(cut_tree *tree, node_id leaf)
{
    node_id id = leaf;
    tree_node *node = node_at(tree, id);
    tree->free_area += (uint32_t)node->length * parent_of(tree, node)->length;
    for (;;) {
        const unsigned end = gap_end(node);
        const node_id prev = node->prev;
        const node_id next = node->next;
        unlist_hole(tree, node);
        if (prev == 0) {
            node->length = 0;
            set_node_kind(node, NODE_EMPTY);
        } else {
            make_spare(tree, id);
            id = prev;
            node = node_at(tree, id);
            unlist_hole(tree, node);
            node->next = (uint16_t)next;
            node_at(tree, next)->prev = (uint16_t)prev;
        }
        /* A branch that is all one hole is freed in its turn, unless it is a root. */
        if (next != 0 || node->length != 0 || parent_of(tree, node)->parent == 0) {
            set_gap(tree, id, end - gap_start(node), parent_of(tree, node)->length);
            return id;
        }
        make_spare(tree, id);
        id = node->parent;
        node = node_at(tree, id);
    }
}

/* Adds to the gap after a branch's last child. */
static void extend_branch(cut_tree *tree, node_id branch, unsigned more)
{
    node_id last = node_at(tree, branch)->content;
    while (node_at(tree, last)->next != 0) {
        last = node_at(tree, last)->next;
    }
    unlist_hole(tree, node_at(tree, last));
    set_gap(tree, last, node_at(tree, last)->gap + more, node_at(tree, branch)->length);
}

/* Moves a root's rows two levels down, into the first column of a single row that spans the page,
 * so that there is a place for a gap beside them. */
static void push_rows_down(cut_tree *tree, node_id root)
{
    const uint16_t first = node_at(tree, root)->content;
    const node_id row = branch_out(tree, root);
    node_at(tree, row)->length = tree_height(tree);
    const node_id column_id = branch_out(tree, row);
    tree_node *const column = node_at(tree, column_id);
    column->length = node_at(tree, root)->length;
    column->content = first;
    column->tag = node_at(tree, root)->tag;
    set_node_kind(column, NODE_BRANCH);
    for (node_id id = first; id != 0; id = node_at(tree, id)->next) {
        node_at(tree, id)->parent = (uint16_t)column_id;
    }
}

static void widen_page(cut_tree *tree, node_id root_id, uint16_t width)
{
    tree_node *const root = node_at(tree, root_id);
    const tree_node *const first = node_at(tree, root->content);
    const bool is_empty = first->length == 0 && first->next == 0;
    if (width != root->length && !is_empty) {
        if (first->length != tree_height(tree) || node_kind(first) != NODE_BRANCH) {
            push_rows_down(tree, root_id);
        }
        extend_branch(tree, root->content, (unsigned)width - root->length);
    }
    root->length = width;
}

void cby__tree_grow(cut_tree *tree, unsigned pages, uint16_t width, uint16_t height)
{
    const uint32_t old_area = (uint32_t)tree_width(tree) * tree_height(tree);
    for (unsigned page = pages; page-- > 0;) {
        tree->none.tag = (uint8_t)page;
        widen_page(tree, FIRST_ROOT + page, width);
        extend_branch(tree, FIRST_ROOT + page, (unsigned)height - tree_height(tree));
        tree->free_area += (uint32_t)width * height - old_area;
    }
    tree->none.length = height;
}
