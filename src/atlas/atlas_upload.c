/* The queue of painted cells, and draining it as few rectangles. */
#include "atlas_state.h"

/* Cells painted in turn tend to lie side by side, so a short look ahead finds most joins. */
enum { JOIN_PATIENCE = 8 };

typedef struct {
    cby_rect rect;
    uint32_t painted_area;
    uint8_t page;
} upload_plan;

void cby__atlas_queue(cby_atlas *atlas, uint16_t index)
{
    if (index == atlas->first_queued) {
        atlas->rows_drained = 0;
    }
    if (atlas->next_queued[index] != NOT_QUEUED) {
        return;
    }
    *(atlas->first_queued == NO_ITEM ? &atlas->first_queued
                                     : &atlas->next_queued[atlas->last_queued]) = index;
    atlas->next_queued[index] = NO_ITEM;
    atlas->last_queued = index;
}

/* `before` is the item ahead of it, or NO_ITEM for the first. */
static void unqueue(cby_atlas *atlas, uint16_t before, uint16_t index)
{
    if (before == NO_ITEM) {
        atlas->first_queued = atlas->next_queued[index];
        atlas->rows_drained = 0;
    } else {
        atlas->next_queued[before] = atlas->next_queued[index];
    }
    if (atlas->last_queued == index) {
        atlas->last_queued = before;
    }
    atlas->next_queued[index] = NOT_QUEUED;
}

/* Its place in the queue may have outlived the image that was painted. */
static bool has_texels(const cby_atlas *atlas, uint16_t index)
{
    const pool_item *const item = &atlas->cache->items[index];
    return generation_is_live(item->generation) && !rect_is_empty(item->rect) &&
           narrowing_of(item) == 0;
}

static uint32_t upload_bytes(const cby_atlas *atlas, uint16_t w, uint16_t h)
{
    const uint32_t bits = cby_format_bits(atlas->surfaces->format);
    uint32_t bytes = 0;
    for (unsigned level = 0; level <= atlas->levels; level++) {
        bytes += (((uint32_t)w >> level) * bits + 7) / 8 * ((uint32_t)h >> level);
    }
    return bytes;
}

static cby_rect bounding_rect(cby_rect a, cby_rect b)
{
    const uint32_t x = min_u32(a.x, b.x);
    const uint32_t y = min_u32(a.y, b.y);
    const uint32_t right = max_u32((uint32_t)a.x + a.w, (uint32_t)b.x + b.w);
    const uint32_t bottom = max_u32((uint32_t)a.y + a.h, (uint32_t)b.y + b.h);
    return (cby_rect){(uint16_t)x, (uint16_t)y, (uint16_t)(right - x), (uint16_t)(bottom - y)};
}

static bool join_cell(const cby_atlas *atlas, uint16_t index, uint32_t budget, upload_plan *plan)
{
    if (!has_texels(atlas, index) || atlas->cache->items[index].page != plan->page) {
        return false;
    }
    const cby_rect cell = cby__pool_cell(atlas->pool, index);
    const cby_rect joined = bounding_rect(plan->rect, cell);
    const uint32_t painted = plan->painted_area + (uint32_t)cell.w * cell.h;
    /* What video memory holds in a reserved rectangle is not on the surface, and must survive. */
    const uint32_t slack = atlas->pool->has_reserved ? 0 : painted / 4;
    if ((uint32_t)joined.w * joined.h - painted > slack ||
        upload_bytes(atlas, joined.w, joined.h) > budget) {
        return false;
    }
    plan->rect = joined;
    plan->painted_area = painted;
    return true;
}

static void join_queued_cells(cby_atlas *atlas, uint32_t budget, upload_plan *plan)
{
    uint16_t before = NO_ITEM;
    uint16_t index = atlas->first_queued;
    for (unsigned passed = 0; index != NO_ITEM && passed < JOIN_PATIENCE;) {
        if (join_cell(atlas, index, budget, plan)) {
            /* A larger rectangle may now take in what it passed over. */
            unqueue(atlas, before, index);
            before = NO_ITEM;
            index = atlas->first_queued;
            passed = 0;
        } else {
            before = index;
            index = atlas->next_queued[index];
            passed++;
        }
    }
}

/* The most rows, in steps of the alignment, that the budget pays for. */
static uint16_t affordable_rows(const cby_atlas *atlas, cby_rect rect, uint32_t budget)
{
    if (upload_bytes(atlas, rect.w, rect.h) <= budget) {
        return rect.h;
    }
    const uint16_t step = atlas->pool->rule.align[AXIS_Y];
    const uint32_t step_bytes = upload_bytes(atlas, rect.w, step);
    uint16_t rows = 0;
    for (uint32_t left = budget; left >= step_bytes; left -= step_bytes) {
        rows = (uint16_t)(rows + step);
    }
    return rows;
}

cby_status cby_atlas_drain(cby_atlas *atlas, uint32_t *budget, cby_region *out)
{
    if (atlas == NULL || budget == NULL || out == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    while (atlas->first_queued != NO_ITEM &&
           (!has_texels(atlas, atlas->first_queued) ||
            atlas->rows_drained >= cby__pool_cell(atlas->pool, atlas->first_queued).h)) {
        unqueue(atlas, NO_ITEM, atlas->first_queued);
    }
    const uint16_t index = atlas->first_queued;
    if (index == NO_ITEM) {
        return CBY_OK;
    }
    upload_plan plan = {cby__pool_cell(atlas->pool, index), 0, atlas->cache->items[index].page};
    plan.rect.y = (uint16_t)(plan.rect.y + atlas->rows_drained);
    plan.rect.h = (uint16_t)(plan.rect.h - atlas->rows_drained);
    const uint16_t rows = affordable_rows(atlas, plan.rect, *budget);
    if (rows == 0) {
        return CBY_ERR_BUDGET;
    }
    if (rows < plan.rect.h) {
        plan.rect.h = rows;
        atlas->rows_drained = (uint16_t)(atlas->rows_drained + rows);
    } else {
        plan.painted_area = (uint32_t)plan.rect.w * rows;
        unqueue(atlas, NO_ITEM, index);
        join_queued_cells(atlas, *budget, &plan);
    }
    *budget -= upload_bytes(atlas, plan.rect.w, plan.rect.h);
    *out = (cby_region){.rect = plan.rect, .page = plan.page};
    return CBY_NEW;
}
