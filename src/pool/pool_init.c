/* Sizing a pool's arena, and laying the pool out in it. */
#include "../core/arena.h"
#include "place.h"

enum {
    DEFAULT_FITS = 4
};

STATIC_CHECK(pool_fits_its_size,
             sizeof(pool_item) == 14 && sizeof(tree_node) == 20 &&
                 CBY_POOL_SIZE(0) >= ARENA_SLACK + sizeof(cby_pool) + 2 + sizeof(cut_tree) +
                                         (NODES_A_PAGE + NODES_TO_SPARE) * sizeof(tree_node));

static uint16_t or_default(uint16_t value, uint16_t fallback)
{
    return value != 0 ? value : fallback;
}

/* The side of a slot's cell, or 0 if `count` of them do not fit a page. */
static uint16_t slot_side(uint16_t side, uint16_t count, uint8_t gutter, uint16_t align,
                          uint16_t page)
{
    const uint32_t cell = cell_side(side, gutter, align);
    return side != 0 && count != 0 && cell <= page && cell * count <= page ? (uint16_t)cell : 0;
}

static bool plan_slots(cby_pool *plan)
{
    const cby_pool_config *const config = &plan->config;
    const uint32_t on_a_page = (uint32_t)config->slot_columns * config->slot_rows;
    if ((config->slot_width | config->slot_height | config->slot_columns | config->slot_rows) ==
        0) {
        return config->max_items != 0;
    }
    plan->slot_size[AXIS_X] = slot_side(config->slot_width, config->slot_columns, config->gutter,
                                        config->align_x, config->width);
    plan->slot_size[AXIS_Y] = slot_side(config->slot_height, config->slot_rows, config->gutter,
                                        config->align_y, config->height);
    plan->free_count[IN_SLOT] = (uint16_t)(on_a_page * config->pages);
    return plan->slot_size[AXIS_X] != 0 && plan->slot_size[AXIS_Y] != 0 &&
           on_a_page <= CBY_MAX_ITEMS && on_a_page * config->pages <= CBY_MAX_ITEMS &&
           (config->reach.step_x | config->reach.step_y) == 0;
}

static bool options_can_work(const cby_pool_config *config)
{
    return is_power_of_two_or_zero(config->align_x) && is_power_of_two_or_zero(config->align_y) &&
           is_power_of_two_or_zero(config->reach.step_x) &&
           is_power_of_two_or_zero(config->reach.step_y) && config->width >= config->align_x &&
           config->height >= config->align_y && config->rotate <= 1 &&
           pages_are_countable(config, config->width, config->height) &&
           node_count_for(config) <= TREE_MAX_NODES;
}

/* Fills in a pool's fixed part, and returns the arena's size, or 0. */
static size_t plan_pool(const cby_pool_config *given, cby_pool *plan)
{
    if (given == NULL) {
        return 0;
    }
    cby_pool_config *const config = &plan->config;
    *plan = (cby_pool){.config = *given, .free_count = {given->max_items}};
    config->pages = (uint8_t)or_default(config->pages, 1);
    config->fits = (uint8_t)or_default(config->fits, DEFAULT_FITS);
    config->align_x = or_default(config->align_x, 1);
    config->align_y = or_default(config->align_y, 1);
    config->reach.width = or_default(config->reach.width, UINT16_MAX);
    config->reach.height = or_default(config->reach.height, UINT16_MAX);
    if (!options_can_work(config) || !plan_slots(plan)) {
        return 0;
    }
    const uint32_t items = (uint32_t)config->max_items + plan->free_count[IN_SLOT];
    if (items > CBY_MAX_ITEMS) {
        return 0;
    }
    plan->item_count = (uint16_t)items;
    plan->tree_offset = tree_offset_for(plan->item_count);
    return arena_size((uint32_t)CBY_POOL_SIZE_WITH(config->max_items, config->pages,
                                                   plan->free_count[IN_SLOT], config->extra_nodes));
}

size_t cby_pool_size(const cby_pool_config *config)
{
    cby_pool plan;
    return plan_pool(config, &plan);
}

/* Takes a page's grid out of the tree, and binds items to its slots. */
static void lay_out_slots(cby_pool *pool, uint8_t page, pool_item *item)
{
    const cby_pool_config *const config = &pool->config;
    cut_tree *const tree = tree_of(pool);
    const tree_box grid = {{0, 0},
                           {(uint16_t)(config->slot_columns * pool->slot_size[AXIS_X]),
                            (uint16_t)(config->slot_rows * pool->slot_size[AXIS_Y])}};
    const node_id hole = tree->nodes[page + 1].content;
    /* With slots alone, the tree must have nothing to offer. */
    const tree_box taken = config->max_items != 0 ? grid : hole_box(tree, hole);
    set_node_kind(&tree->nodes[cby__tree_take(tree, hole, &taken, false)], NODE_RESERVED);
    pool->has_reserved = true;
    for (uint32_t y = 0; y < grid.size[AXIS_Y]; y += pool->slot_size[AXIS_Y]) {
        for (uint32_t x = 0; x < grid.size[AXIS_X]; x += pool->slot_size[AXIS_X], item++) {
            item->rect.x = (uint16_t)(x + round_up(config->gutter, config->align_x));
            item->rect.y = (uint16_t)(y + round_up(config->gutter, config->align_y));
            item->page = page;
        }
    }
}

static void lay_out_pool(cby_pool *pool)
{
    const cby_pool_config *const config = &pool->config;
    cby__tree_init(tree_of(pool), (uint16_t)node_count_for(config), config->pages,
                   usable_side(config->width, config->align_x),
                   usable_side(config->height, config->align_y));
    for (uint16_t index = 0; index < pool->item_count; index++) {
        pool->items[index] = (pool_item){.link = (uint16_t)(index + 1)};
    }
    pool->first_free[IN_SLOT] = config->max_items;
    const unsigned on_a_page = (unsigned)config->slot_columns * config->slot_rows;
    /* Last page first, so that the first page's holes are the newest. */
    for (unsigned page = config->pages; on_a_page != 0 && page-- > 0;) {
        lay_out_slots(pool, (uint8_t)page, &pool->items[config->max_items + page * on_a_page]);
    }
}

cby_status cby_pool_init(cby_pool **pool, void *arena, size_t size, const cby_pool_config *config)
{
    cby_pool plan;
    const cby_status status = arena_check(arena, size, pool == NULL ? 0 : plan_pool(config, &plan));
    if (status != CBY_OK) {
        return status;
    }
    *pool = arena_start(arena);
    **pool = plan;
    lay_out_pool(*pool);
    return CBY_OK;
}
