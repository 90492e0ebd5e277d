/* Sizing a pool's arena, and laying the pool out in it. */
#include "../core/arena.h"
#include "place.h"

enum { DEFAULT_FITS = 1 };

STATIC_CHECK(pool_fits_its_size,
             sizeof(pool_item) == 14 && sizeof(tree_node) == 20 &&
                 sizeof(cut_tree) % sizeof(tree_node) == 0 &&
                 CBY_POOL_SIZE(0) >= ARENA_SLACK + sizeof(cby_pool) + 2 + sizeof(cut_tree) +
                                         (NODES_A_PAGE + NODES_TO_SPARE) * sizeof(tree_node));

/* Plans one axis of the rule and of the slots' grid; returns whether it can work. */
static bool plan_axis(place_rule *rule, uint16_t *slot_size, unsigned axis, unsigned page,
                      uint16_t align, unsigned step, unsigned slot, unsigned count)
{
    set_rule_alignment(rule, axis, align != 0 ? align : 1);
    rule->traits |= step != 0 ? RULE_IS_UNFINISHED : 0;
    const uint32_t cell = cell_side(rule, axis, slot);
    slot_size[axis] = (uint16_t)cell;
    return is_power_of_two_or_zero(align) && is_power_of_two_or_zero(step) &&
           page >= rule->align[axis] &&
           (rule->suits_slots != 0 ? slot != 0 && step == 0 && cell <= page && cell * count <= page
                                   : (slot | count) == 0);
}

/* Works out a config's rule and the size of a slot's cell, and returns the arena's size, or 0. */
static size_t plan_pool(const cby_pool_config *config, place_rule *rule, uint16_t *slot_size)
{
    const uint32_t slots_a_page = (uint32_t)config->slot_columns * config->slot_rows;
    rule->gutter = config->gutter;
    rule->traits = config->rotate;
    rule->suits_slots = slots_a_page != 0;

    const uint32_t items = item_count_for(config);
    const uint32_t node_end = node_end_for(config);
    if (items == 0 || (items | slots_a_page) > CBY_MAX_ITEMS || node_end > TREE_MAX_NODES ||
        config->rotate > 1 || (config->reach.step_x == 0) != (config->reach.width == 0) ||
        (config->reach.step_y == 0) != (config->reach.height == 0) ||
        !pages_are_countable(config, config->width, config->height) ||
        !plan_axis(rule, slot_size, AXIS_X, config->width, config->align_x, config->reach.step_x,
                   config->slot_width, config->slot_columns) ||
        !plan_axis(rule, slot_size, AXIS_Y, config->height, config->align_y, config->reach.step_y,
                   config->slot_height, config->slot_rows)) {
        return 0;
    }
    return arena_size((uint32_t)(CBY_POOL_SIZE_WITH(0, 0, 0, 0) + items * sizeof(pool_item) +
                                 (node_end - FIRST_ROOT - NODES_TO_SPARE) * sizeof(tree_node)));
}

size_t cby_pool_size(const cby_pool_config *config)
{
    place_rule rule;
    uint16_t slot_size[2];
    return config == NULL ? 0 : plan_pool(config, &rule, slot_size);
}

bool cby__pool_matches_config(const cby_pool *pool)
{
    place_rule planned;
    uint16_t slot_size[2];
    const place_rule *const rule = &pool->rule;
    bool matches = plan_pool(&pool->config, &planned, slot_size) != 0 && pool->config.pages != 0 &&
                   pool->item_count == item_count_for(&pool->config) &&
                   pool->items_offset == sizeof(cby_pool) &&
                   pool->tree_offset == tree_offset_for(pool->item_count);
    for (unsigned axis = AXIS_X; axis <= AXIS_Y && matches; axis++) {
        matches = rule->align[axis] == planned.align[axis] &&
                  rule->lead[axis] == planned.lead[axis] && rule->pad[axis] == planned.pad[axis] &&
                  pool->slot_size[axis] == slot_size[axis];
    }
    return matches && rule->traits == planned.traits && rule->gutter == planned.gutter &&
           rule->suits_slots == planned.suits_slots &&
           (rule->narrowing | rule->alignment_tag) == 0 && rule->picky == NULL;
}

/* Fills in the fixed part of a cleared pool. */
static void adopt_config(cby_pool *pool, const cby_pool_config *given)
{
    cby_pool_config *const config = &pool->config;
    *config = *given;
    config->pages = config->pages != 0 ? config->pages : 1;
    config->fits = config->fits != 0 ? config->fits : DEFAULT_FITS;
    plan_pool(config, &pool->rule, pool->slot_size);
    pool->item_count = (uint16_t)item_count_for(config);
    pool->free_count[IN_TREE] = config->max_items;
    pool->first_free[IN_SLOT] = config->max_items;
    pool->items_offset = sizeof(cby_pool);
    pool->tree_offset = tree_offset_for(pool->item_count);
}

/* Takes a page's grid out of the tree, and binds the last unbound items to its slots. */
static void lay_out_slots(cby_pool *pool, unsigned page)
{
    const cby_pool_config *const config = &pool->config;
    cut_tree *const tree = tree_of(pool);
    tree_box grid = {{0, 0},
                     {(unsigned)config->slot_columns * pool->slot_size[AXIS_X],
                      (unsigned)config->slot_rows * pool->slot_size[AXIS_Y]}};
    for (unsigned y = grid.size[AXIS_Y]; y != 0;) {
        y -= pool->slot_size[AXIS_Y];
        for (unsigned x = grid.size[AXIS_X]; x != 0;) {
            x -= pool->slot_size[AXIS_X];
            pool_item *const item =
                item_at(pool, (unsigned)pool->item_count - ++pool->free_count[IN_SLOT]);
            item->rect.x = (uint16_t)(x + pool->rule.lead[AXIS_X]);
            item->rect.y = (uint16_t)(y + pool->rule.lead[AXIS_Y]);
            item->page = (uint8_t)page;
        }
    }
    if (config->max_items == 0) {
        /* With slots alone, the tree must have nothing to offer. */
        grid.size[AXIS_X] = tree_width(tree);
        grid.size[AXIS_Y] = tree_height(tree);
    }
    const node_id leaf = cby__tree_take(tree, node_at(tree, FIRST_ROOT + page)->content,
                                        grid.size[AXIS_Y], grid.size[AXIS_X], false);
    set_node_kind(node_at(tree, leaf), NODE_RESERVED);
    pool->has_reserved = true;
}

static void lay_out_pool(cby_pool *pool)
{
    const cby_pool_config *const config = &pool->config;
    cby__tree_init(tree_of(pool), (node_id)node_end_for(config), config->pages,
                   usable_side(config->width, pool->rule.align[AXIS_X]),
                   usable_side(config->height, pool->rule.align[AXIS_Y]));
    for (unsigned index = 0; index < pool->item_count; index++) {
        item_at(pool, index)->link = (uint16_t)(index + 1);
    }
    /* Last page first, so that the first page's holes are the newest. */
    for (unsigned page = config->pages; pool->rule.suits_slots != 0 && page-- > 0;) {
        lay_out_slots(pool, page);
    }
}

cby_status cby_pool_init(cby_pool **pool, void *arena, size_t size, const cby_pool_config *config)
{
    const size_t needed = cby_pool_size(config);
    const cby_status status = arena_check(arena, size, pool == NULL ? 0 : needed);
    if (status != CBY_OK) {
        return status;
    }
    *pool = arena_clear(arena, needed);
    adopt_config(*pool, config);
    lay_out_pool(*pool);
    return CBY_OK;
}
