/* Changing the space that a pool has to give: reserving and growing. */
#include "state.h"

enum { NODES_A_WIDENING = 2 };

/* Shrinks `box` to its overlap with `other`, if there is one. */
static bool clip_box(tree_box *box, const tree_box *other)
{
    for (unsigned axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const uint32_t start = max_u32(box->at[axis], other->at[axis]);
        const uint32_t end = min_u32((uint32_t)box->at[axis] + box->size[axis],
                                     (uint32_t)other->at[axis] + other->size[axis]);
        if (start >= end) {
            return false;
        }
        box->at[axis] = (unsigned)start;
        box->size[axis] = (unsigned)(end - start);
    }
    return true;
}

static tree_box rounded_out(const place_rule *rule, cby_rect rect)
{
    const uint16_t x = usable_side(rect.x, rule->align[AXIS_X]);
    const uint16_t y = usable_side(rect.y, rule->align[AXIS_Y]);
    const uint32_t right = round_up((uint32_t)rect.x + rect.w, rule->align[AXIS_X]);
    const uint32_t bottom = round_up((uint32_t)rect.y + rect.h, rule->align[AXIS_Y]);
    return (tree_box){
        {x, y},
        {(uint16_t)(min_u32(right, UINT16_MAX) - x), (uint16_t)(min_u32(bottom, UINT16_MAX) - y)}};
}

static bool is_on_page(const cut_tree *tree, node_id id, uint16_t page)
{
    return node_kind(read_node(tree, id)) != NODE_SPARE && page_of_node(tree, id) == page;
}

/* Says whether a box can be reserved, changing nothing. */
static cby_status survey_box(const cby_pool *pool, uint16_t page, const tree_box *box)
{
    const cut_tree *const tree = read_tree(pool);
    uint32_t nodes_needed = 0;
    if (box->at[AXIS_X] < (unsigned)pool->config.slot_columns * pool->slot_size[AXIS_X] &&
        box->at[AXIS_Y] < (unsigned)pool->config.slot_rows * pool->slot_size[AXIS_Y]) {
        return CBY_ERR_BUSY;
    }
    for (node_id id = FIRST_ROOT + pool->config.pages; id < tree->node_end; id++) {
        if (!is_on_page(tree, id, page)) {
            continue;
        }
        tree_box span;
        tree_box hole;
        span_box(tree, read_node(tree, id), &span);
        hole_box(tree, read_node(tree, id), &hole);
        if (node_kind(read_node(tree, id)) == NODE_ITEM && clip_box(&span, box)) {
            return CBY_ERR_BUSY;
        }
        nodes_needed += clip_box(&hole, box) ? MOST_NODES_FOR_A_BOX : 0;
    }
    return nodes_needed > tree->spare_count ? CBY_ERR_RECORDS : CBY_OK;
}

/* The first cut is the one that leaves the larger hole whole. */
static bool spares_more_lengthwise(const tree_box *hole, const tree_box *piece, unsigned along)
{
    uint32_t spared[2];
    for (unsigned axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const uint32_t before = (uint32_t)piece->at[axis] - hole->at[axis];
        const uint32_t after = (uint32_t)hole->size[axis] - piece->size[axis] - before;
        spared[axis] = max_u32(before, after) * hole->size[axis ^ 1U];
    }
    return spared[along ^ 1U] > spared[along];
}

cby_status cby_pool_reserve(cby_pool *pool, uint16_t page, cby_rect rect)
{
    if (pool == NULL || page >= pool->config.pages ||
        (uint32_t)rect.x + rect.w > pool->config.width ||
        (uint32_t)rect.y + rect.h > pool->config.height) {
        return CBY_ERR_ARGUMENT;
    }
    if (rect_is_empty(rect)) {
        return CBY_OK;
    }
    cut_tree *const tree = tree_of(pool);
    const tree_box box = rounded_out(&pool->rule, rect);
    const cby_status status = survey_box(pool, page, &box);
    if (status != CBY_OK) {
        return status;
    }
    /* The holes that these cuts make lie outside the box, so one pass finds every piece. */
    for (node_id id = FIRST_ROOT + pool->config.pages; id < tree->node_end; id++) {
        if (!is_on_page(tree, id, page)) {
            continue;
        }
        tree_box hole;
        hole_box(tree, read_node(tree, id), &hole);
        tree_box piece = hole;
        if (clip_box(&piece, &box)) {
            const bool lengthwise =
                spares_more_lengthwise(&hole, &piece, node_axis(read_node(tree, id)));
            set_node_kind(node_at(tree, cby__tree_take_box(tree, id, &piece, lengthwise)),
                          NODE_RESERVED);
        }
    }
    pool->has_reserved = true;
    return CBY_OK;
}

/* The tree does not reach into a side's odd end, so it cannot know what is reserved there. */
static bool side_can_become(const cby_pool *pool, uint16_t side, uint16_t usable, uint16_t wanted)
{
    return wanted == side || (wanted > side && (side == usable || pool->has_reserved == 0));
}

cby_status cby_pool_grow(cby_pool *pool, uint16_t width, uint16_t height)
{
    if (pool == NULL || pool->config.max_items == 0 ||
        !side_can_become(pool, pool->config.width, tree_width(read_tree(pool)), width) ||
        !side_can_become(pool, pool->config.height, tree_height(read_tree(pool)), height) ||
        !pages_are_countable(&pool->config, width, height)) {
        return CBY_ERR_ARGUMENT;
    }
    cut_tree *const tree = tree_of(pool);
    const uint16_t usable_width = usable_side(width, pool->rule.align[AXIS_X]);
    if (usable_width > tree_width(tree) &&
        tree->spare_count < NODES_A_WIDENING * pool->config.pages) {
        return CBY_ERR_RECORDS;
    }
    cby__tree_grow(tree, pool->config.pages, usable_width,
                   usable_side(height, pool->rule.align[AXIS_Y]));
    pool->config.width = width;
    pool->config.height = height;
    return CBY_OK;
}
