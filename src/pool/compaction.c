/* Compaction works in passes from the last region to the first. Each moves to the best of the holes
 * that come earlier, so positions only fall and the work ends. */
#include "compaction.h"

typedef struct {
    pool_need need;
    pool_spot spot;
    tree_box from;
    uint32_t position;
    bool slides; /* into the hole that it leaves itself */
} move_plan;

/* Counts texels from 1, in reading order, page after page. */
static uint32_t position_of(const cby_pool *pool, uint8_t page, const uint16_t *at)
{
    return ((uint32_t)page * pool->config.height + at[AXIS_Y]) * pool->config.width + at[AXIS_X] +
           1;
}

static uint32_t position_of_leaf(const cby_pool *pool, uint16_t index)
{
    const tree_box leaf = span_box(const_tree_of(pool), leaf_of(pool, index));
    return position_of(pool, pool->items[index].page, leaf.at);
}

/* Moves the cursor back to the next item that may move, and returns that, or NO_ITEM. */
static uint16_t next_candidate(cby_pool *pool, const item_guard *guard)
{
    uint16_t candidate = NO_ITEM;
    uint32_t latest = 0;
    for (uint16_t index = 0; index < pool->config.max_items; index++) {
        if (!generation_is_live(pool->items[index].generation) || leaf_of(pool, index) == 0) {
            continue;
        }
        const uint32_t position = position_of_leaf(pool, index);
        /* A cursor of 0 wraps round to the very end. */
        if (position > latest && position <= pool->compaction_cursor - 1 &&
            !guard->holds(guard->owner, index)) {
            latest = position;
            candidate = index;
        }
    }
    pool->compaction_cursor = latest;
    return candidate;
}

/* The hole that freeing a leaf would leave. */
static tree_box hole_if_freed(const cut_tree *tree, node_id leaf)
{
    const tree_node *node = &tree->nodes[leaf];
    while (node->next == 0 && tree->nodes[node->parent].parent != 0 &&
           (node->prev == 0 || tree->nodes[node->prev].length == 0)) {
        node = &tree->nodes[node->parent];
    }
    const uint16_t start = node->prev != 0 ? gap_start(&tree->nodes[node->prev]) : node->start;
    return stretch_box(tree, node, start, (uint16_t)(gap_start(node) + node->gap - start));
}

static bool finds_earlier_hole(const cby_pool *pool, move_plan *plan)
{
    const cut_tree *const tree = const_tree_of(pool);
    plan->spot = NO_SPOT;
    for (node_id id = 1; id < tree->node_count; id++) {
        if (tree->nodes[id].gap == 0 || !hole_may_fit(tree, id, &plan->need)) {
            continue;
        }
        const tree_box hole = hole_box(tree, id);
        pool_spot spot = plan->spot;
        if (cby__pool_fit(pool, &plan->need, &hole, id, &spot) && spot.hole == id &&
            position_of(pool, page_of_node(tree, id), spot.at) < plan->position) {
            plan->spot = spot;
        }
    }
    return plan->spot.hole != 0;
}

static bool can_slide(const cby_pool *pool, uint16_t index, bool may_overlap, move_plan *plan)
{
    const tree_box hole = hole_if_freed(const_tree_of(pool), leaf_of(pool, index));
    const tree_box *const from = &plan->from;
    const uint16_t *const at = plan->spot.at;
    plan->slides = true;
    return cby__pool_fit(pool, &plan->need, &hole, 0, &plan->spot) &&
           position_of(pool, pool->items[index].page, at) < plan->position &&
           (may_overlap || at[AXIS_X] + from->size[AXIS_X] <= from->at[AXIS_X] ||
            at[AXIS_Y] + from->size[AXIS_Y] <= from->at[AXIS_Y]);
}

static bool plan_move(const cby_pool *pool, uint16_t index, bool may_overlap, move_plan *plan)
{
    const pool_item *const item = &pool->items[index];
    const cby_rect cell = cby__pool_cell(pool, index);
    cby__pool_need_of_item(pool, index, &plan->need);
    plan->from = (tree_box){{(uint16_t)(cell.x >> narrowing_of(item)), cell.y},
                            {(uint16_t)(cell.w >> narrowing_of(item)), cell.h}};
    plan->position = position_of(pool, item->page, plan->from.at);
    plan->slides = false;
    return finds_earlier_hole(pool, plan) || can_slide(pool, index, may_overlap, plan);
}

static void make_move(cby_pool *pool, uint16_t index, move_plan *plan, cby_move *out)
{
    const tree_box *const from = &plan->from;
    const node_id old_leaf = leaf_of(pool, index);
    out->from =
        (cby_rect){from->at[AXIS_X], from->at[AXIS_Y], from->size[AXIS_X], from->size[AXIS_Y]};
    out->to = (cby_rect){plan->spot.at[AXIS_X], plan->spot.at[AXIS_Y], out->from.w, out->from.h};
    out->from_page = pool->items[index].page;
    if (plan->slides) {
        plan->spot.hole = cby__tree_release(tree_of(pool), old_leaf);
    }
    cby__pool_settle(pool, index, &plan->need, &plan->spot);
    if (!plan->slides) {
        cby__tree_release(tree_of(pool), old_leaf);
    }
    describe_item(&pool->items[index], index, &out->region);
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
        const uint16_t index = next_candidate(pool, guard);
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

static bool is_pinned_or_cached(const void *owner, uint16_t index)
{
    const cby_pool *const pool = owner;
    return (pool->items[index].flags & (ITEM_PINNED | ITEM_CACHED)) != 0;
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
        uint8_t *const flags = &pool->items[CBY_INDEX(handle)].flags;
        *flags = (uint8_t)(pinned != 0 ? *flags | ITEM_PINNED : *flags & ~ITEM_PINNED);
    }
    return status;
}
