/* Compaction works in passes from the last region to the first. Each moves to the best of the holes
 * that come earlier, so positions only fall and the work ends. */
#include "compaction.h"

typedef struct {
    place_rule rule;
    pool_need need;
    tree_box from;
    cell_fit to;
    node_id hole; /* 0: the one that it leaves itself */
    uint32_t position;
} move_plan;

/* Counts texels from 1, in reading order, page after page. */
static uint32_t position_of(const cby_pool *pool, uint8_t page, const tree_box *box)
{
    const uint32_t row = (uint32_t)page * pool->config.height + box->at[AXIS_Y];
    return row * pool->config.width + box->at[AXIS_X] + 1;
}

/* Moves the cursor back to the next item that may move, and returns that, or NO_ITEM. */
static unsigned next_candidate(cby_pool *pool, const item_guard *guard)
{
    const cut_tree *const tree = read_tree(pool);
    unsigned candidate = NO_ITEM;
    uint32_t latest = 0;
    for (node_id id = FIRST_ROOT; id < tree->node_end; id++) {
        const tree_node *const node = read_node(tree, id);
        if (node_kind(node) != NODE_ITEM) {
            continue;
        }
        tree_box leaf;
        span_box(tree, node, &leaf);
        const uint32_t position = position_of(pool, page_of_node(tree, id), &leaf);
        /* A cursor of 0 wraps round to the very end. */
        if (position > latest && position <= pool->compaction_cursor - 1 &&
            !guard->holds(guard->owner, node->content)) {
            latest = position;
            candidate = node->content;
        }
    }
    pool->compaction_cursor = latest;
    return candidate;
}

/* The tightest, and the earliest of those. */
static bool finds_earlier_hole(const cby_pool *pool, move_plan *plan)
{
    const cut_tree *const tree = read_tree(pool);
    uint32_t least_waste = NO_FIT;
    uint32_t best_position = 0;
    plan->hole = 0;
    for (node_id id = 0; (id = cby__tree_find(tree, plan->need.least, id, FULL_SEARCH)) != 0;) {
        const tree_node *const node = read_node(tree, id);
        cell_fit fit;
        const uint32_t waste =
            cby__pool_fit(pool, &plan->need, node, gap_start(node), node->gap, &fit);
        if (waste == NO_FIT || waste > least_waste) {
            continue;
        }
        const uint32_t position = position_of(pool, page_of_node(tree, id), &fit.cell);
        if (position < (waste < least_waste ? plan->position : best_position)) {
            least_waste = waste;
            best_position = position;
            plan->hole = id;
            plan->to = fit;
        }
    }
    return plan->hole != 0;
}

/* Whether an item would come earlier in the hole that freeing it would leave. */
static bool can_slide(const cby_pool *pool, const pool_item *item, bool may_overlap,
                      move_plan *plan)
{
    const cut_tree *const tree = read_tree(pool);
    const tree_node *node = read_node(tree, item->link);
    while (node->next == 0 && parent_of(tree, node)->parent != 0 &&
           (node->prev == 0 || read_node(tree, node->prev)->length == 0)) {
        node = parent_of(tree, node);
    }
    const unsigned start = node->prev != 0 ? gap_start(read_node(tree, node->prev)) : node->start;
    const tree_box *const from = &plan->from;
    const tree_box *const to = &plan->to.cell;
    return cby__pool_fit(pool, &plan->need, node, start, gap_end(node) - start, &plan->to) !=
               NO_FIT &&
           position_of(pool, item->page, to) < plan->position &&
           (may_overlap || to->at[AXIS_X] + to->size[AXIS_X] <= from->at[AXIS_X] ||
            to->at[AXIS_Y] + to->size[AXIS_Y] <= from->at[AXIS_Y]);
}

static bool plan_move(const cby_pool *pool, unsigned index, bool may_overlap, move_plan *plan)
{
    const pool_item *const item = read_item(pool, index);
    const cby_rect cell = cby__pool_cell(pool, index);
    cby__pool_rule_of_item(pool, index, &plan->rule);
    make_need(&plan->need, &plan->rule, item->rect.w, item->rect.h);
    plan->from = (tree_box){{(unsigned)cell.x >> narrowing_of(item), cell.y},
                            {(unsigned)cell.w >> narrowing_of(item), cell.h}};
    plan->position = position_of(pool, item->page, &plan->from);
    return finds_earlier_hole(pool, plan) || can_slide(pool, item, may_overlap, plan);
}

static void make_move(cby_pool *pool, unsigned index, const move_plan *plan, cby_move *out)
{
    pool_item *const item = item_at(pool, index);
    const node_id old_leaf = item->link;
    out->from = rect_of_box(&plan->from);
    out->to = rect_of_box(&plan->to.cell);
    out->from_page = item->page;
    if (plan->hole != 0) {
        cby__pool_settle(pool, &plan->need, plan->hole, index, item);
        cby__tree_release(tree_of(pool), old_leaf);
    } else {
        cby__pool_settle(pool, &plan->need, cby__tree_release(tree_of(pool), old_leaf), index,
                         item);
    }
    describe_item(item, index, &out->region);
}

cby_status cby__pool_compact(cby_pool *pool, const item_guard *guard,
                             const cby_compact_config *config, cby_move *out)
{
    if (pool == NULL || out == NULL || (config != NULL && config->may_overlap > 1)) {
        return CBY_ERR_ARGUMENT;
    }
    if (tree_of(pool)->spare_count == 0) {
        return CBY_ERR_RECORDS;
    }
    /* What is left of the last call's pass, then a whole one. */
    for (unsigned passes = pool->compaction_cursor != 0 ? 2 : 1; passes > 0;) {
        const unsigned index = next_candidate(pool, guard);
        move_plan plan;
        if (index == NO_ITEM) {
            passes--;
        } else if (plan_move(pool, index, config != NULL && config->may_overlap != 0, &plan)) {
            make_move(pool, index, &plan, out);
            return CBY_NEW;
        }
    }
    return CBY_OK;
}

static bool is_pinned_or_cached(const void *owner, unsigned index)
{
    const cby_pool *const pool = owner;
    return (read_item(pool, index)->flags & (ITEM_PINNED | ITEM_CACHED)) != 0;
}

cby_status cby_pool_compact(cby_pool *pool, const cby_compact_config *config, cby_move *out)
{
    const item_guard guard = {is_pinned_or_cached, pool};
    return cby__pool_compact(pool, &guard, config, out);
}

cby_status cby_pool_pin(cby_pool *pool, cby_handle handle, uint8_t pinned)
{
    const cby_status status = check_own_handle(pool, handle);
    if (status == CBY_OK) {
        uint8_t *const flags = &item_at(pool, CBY_INDEX(handle))->flags;
        *flags = (uint8_t)(pinned != 0 ? *flags | ITEM_PINNED : *flags & ~ITEM_PINNED);
    }
    return status;
}
