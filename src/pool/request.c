/* Requests with options of their own. */
#include "place.h"

static void make_picky(place_rule *rule)
{
    rule->traits = (rule->traits & RULE_TURNS) | RULE_IS_PICKY;
    rule->picky = &cby__picky_placer;
}

static void start_rule(const cby_pool *pool, place_rule *rule)
{
    *rule = pool->rule;
    if (rule->traits >= RULE_IS_UNFINISHED) {
        make_picky(rule);
    }
}

static bool read_depth(const cby_pool_config *config, uint8_t depth, place_rule *rule)
{
    while (rule->narrowing < MAX_NARROWING && depth << rule->narrowing < config->depth) {
        rule->narrowing++;
    }
    return depth << rule->narrowing == config->depth;
}

/* `align` counts the pool's texels. */
static void raise_alignment(const cby_pool *pool, unsigned axis, unsigned align, place_rule *rule)
{
    const unsigned narrowing = axis == AXIS_X ? rule->narrowing : 0;
    const unsigned own = (unsigned)max_u32(align, pool->rule.align[axis]);
    set_rule_alignment(rule, axis, (uint16_t)(own << narrowing));
    if (own != pool->rule.align[axis]) {
        make_picky(rule);
        rule->alignment_tag |= (uint8_t)(log2_u32(own) << (4 * axis));
    }
    /* A slot's image never shifts, so the alignment must hold of the grid as it is. */
    if (narrowing != 0 || rule->lead[axis] != pool->rule.lead[axis] ||
        (pool->slot_size[axis] & (own - 1)) != 0) {
        rule->suits_slots = false;
    }
}

cby_status cby__pool_rule(const cby_pool *pool, const cby_request *request, place_rule *rule)
{
    start_rule(pool, rule);
    if (request == NULL) {
        return CBY_OK;
    }
    if (request->rotate > CBY_ROTATE_NEVER || !is_power_of_two_or_zero(request->align_x) ||
        !is_power_of_two_or_zero(request->align_y) ||
        (request->depth != 0 && !read_depth(&pool->config, request->depth, rule))) {
        return CBY_ERR_ARGUMENT;
    }
    if (request->rotate != 0) {
        rule->traits = (uint8_t)((rule->traits & RULE_IS_PICKY) |
                                 (request->rotate == CBY_ROTATE_ALLOW ? RULE_TURNS : 0));
    }
    raise_alignment(pool, AXIS_X, (unsigned)request->align_x >> rule->narrowing, rule);
    raise_alignment(pool, AXIS_Y, request->align_y, rule);
    return CBY_OK;
}

void cby__pool_rule_of_item(const cby_pool *pool, unsigned index, place_rule *rule)
{
    const pool_item *const item = read_item(pool, index);
    const node_id leaf = leaf_of(pool, index);
    const unsigned tag = leaf != 0 ? read_node(read_tree(pool), leaf)->tag : item->link;
    start_rule(pool, rule);
    rule->traits &= RULE_IS_PICKY;
    rule->narrowing = (uint8_t)narrowing_of(item);
    if ((tag | rule->narrowing) != 0) {
        raise_alignment(pool, AXIS_X, 1U << (tag & 15U), rule);
        raise_alignment(pool, AXIS_Y, 1U << (tag >> 4U), rule);
    }
}

cby_rect cby__pool_cell(const cby_pool *pool, unsigned index)
{
    const cby_rect *const rect = &read_item(pool, index)->rect;
    place_rule rule;
    cby__pool_rule_of_item(pool, index, &rule);
    return (cby_rect){
        (uint16_t)(rect->x - rule.lead[AXIS_X]),
        (uint16_t)(rect->y - rule.lead[AXIS_Y]),
        (uint16_t)cell_side(&rule, AXIS_X, rect->w),
        (uint16_t)cell_side(&rule, AXIS_Y, rect->h),
    };
}
