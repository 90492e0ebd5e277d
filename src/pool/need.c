/* From a request to the cell that it needs. */
#include "place.h"

static bool read_depth(const cby_pool_config *config, uint8_t depth, pool_need *need)
{
    while (need->narrowing < MAX_NARROWING && depth << need->narrowing < config->depth) {
        need->narrowing++;
    }
    return depth << need->narrowing == config->depth;
}

static bool read_request(const cby_pool_config *config, const cby_request *request, pool_need *need)
{
    if (request->rotate > CBY_ROTATE_ALLOW || !is_power_of_two_or_zero(request->align_x) ||
        !is_power_of_two_or_zero(request->align_y) ||
        (request->depth != 0 && !read_depth(config, request->depth, need))) {
        return false;
    }
    if (request->rotate != 0) {
        need->last_turn = request->rotate == CBY_ROTATE_ALLOW;
    }
    const uint16_t align_x = (uint16_t)(request->align_x >> need->narrowing);
    if (align_x > config->align_x || request->align_y > config->align_y) {
        need->align[AXIS_X] = (uint16_t)max_u32(align_x, config->align_x);
        need->align[AXIS_Y] = (uint16_t)max_u32(request->align_y, config->align_y);
        need->alignment_tag = (uint8_t)(log2_u32(align_x) << 4U | log2_u32(request->align_y));
        need->is_picky = true;
    }
    return true;
}

/* Sizes the cell for one way of lying, if a page and the reach are large enough for it. */
static inline bool size_cell(const cby_pool *pool, pool_need *need, unsigned rotated)
{
    const cby_pool_config *const config = &pool->config;
    const uint32_t texels = cell_side(rotated ? need->h : need->w, config->gutter,
                                      (uint32_t)need->align[AXIS_X] << need->narrowing);
    const uint32_t w = texels >> need->narrowing;
    const uint32_t h = cell_side(rotated ? need->w : need->h, config->gutter, need->align[AXIS_Y]);
    if (w > config->width || h > config->height || texels > config->reach.width ||
        h > config->reach.height) {
        return false;
    }
    need->cell[rotated][AXIS_X] = (uint16_t)w;
    need->cell[rotated][AXIS_Y] = (uint16_t)h;
    need->least[AXIS_X] = (uint16_t)min_u32(need->least[AXIS_X], w);
    need->least[AXIS_Y] = (uint16_t)min_u32(need->least[AXIS_Y], h);
    return true;
}

cby_status cby__pool_need(const cby_pool *pool, uint16_t w, uint16_t h, const cby_request *request,
                          pool_need *need)
{
    const cby_pool_config *const config = &pool->config;
    *need = (pool_need){
        .least = {UINT16_MAX, UINT16_MAX},
        .w = w,
        .h = h,
        .align = {config->align_x, config->align_y},
        .last_turn = config->rotate,
        .is_picky = (config->reach.step_x | config->reach.step_y) != 0,
    };
    if (request != NULL && !read_request(config, request, need)) {
        return CBY_ERR_ARGUMENT;
    }
    if (need_is_empty(need)) {
        return CBY_OK;
    }
    need->lead[AXIS_X] =
        (uint16_t)round_up(config->gutter, (uint32_t)need->align[AXIS_X] << need->narrowing);
    need->lead[AXIS_Y] = (uint16_t)round_up(config->gutter, need->align[AXIS_Y]);
    need->first_turn = !size_cell(pool, need, 0);
    need->last_turn = need->last_turn != 0 && size_cell(pool, need, 1);
    return need->first_turn <= need->last_turn ? CBY_OK : CBY_ERR_TOO_LARGE;
}

/* The request that gives a live item the cell that it has. */
static cby_request request_of_item(const cby_pool *pool, uint16_t index)
{
    const pool_item *const item = &pool->items[index];
    const node_id leaf = leaf_of(pool, index);
    const unsigned tag = leaf != 0 ? const_tree_of(pool)->nodes[leaf].tag : item->link;
    return (cby_request){
        .align_x =
            (uint16_t)(max_u32(1U << (tag >> 4U), pool->config.align_x) << narrowing_of(item)),
        .align_y = (uint16_t)max_u32(1U << (tag & 15U), pool->config.align_y),
        .rotate = CBY_ROTATE_NEVER,
        .depth = (uint8_t)(pool->config.depth >> narrowing_of(item)),
    };
}

void cby__pool_need_of_item(const cby_pool *pool, uint16_t index, pool_need *need)
{
    const cby_rect rect = pool->items[index].rect;
    const cby_request request = request_of_item(pool, index);
    (void)cby__pool_need(pool, rect.w, rect.h, &request, need);
}

cby_rect cby__pool_cell(const cby_pool *pool, uint16_t index)
{
    const cby_rect rect = pool->items[index].rect;
    const cby_request request = request_of_item(pool, index);
    const uint8_t gutter = pool->config.gutter;
    return (cby_rect){
        (uint16_t)(rect.x - round_up(gutter, request.align_x)),
        (uint16_t)(rect.y - round_up(gutter, request.align_y)),
        (uint16_t)cell_side(rect.w, gutter, request.align_x),
        (uint16_t)cell_side(rect.h, gutter, request.align_y),
    };
}
