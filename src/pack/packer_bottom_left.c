/* Skyline, bottom-left: each item is dropped on the outline, its left edge at a step. */
#include "outline.h"
#include "spaces.h"

#define IN_A_GAP 0x8000U /* marks a source that is a gap, not a step */

typedef struct {
    pack_outline outline;
    pack_spaces gaps; /* under overhangs; stays empty unless they are reused */
} pack_bottom_left;

/* What lies between one step and the underside of a cell. */
static cby_rect gap_under(const pack_step *step, cby_rect cell)
{
    const uint32_t end = min_u32(step[1].x, (uint32_t)cell.x + cell.w);
    return (cby_rect){step->x, step->y, (uint16_t)(end - step->x), (uint16_t)(cell.y - step->y)};
}

/* The area that a cell shuts in counts as if it were spread beneath it. Going by that area alone
 * would build towers. */
static pack_score shut_in_score(const pack_step *step, cby_rect cell)
{
    uint32_t area = 0;
    for (; step->x < cell.x + cell.w; step++) {
        const cby_rect gap = gap_under(step, cell);
        area += (uint32_t)gap.w * gap.h;
    }
    return (pack_score){(uint32_t)cell.y + cell.h + area / cell.w, area};
}

static void find_on_outline(const pack_outline *outline, pack_sheet *sheet, pack_shape shape,
                            pack_spot *best)
{
    const bool by_area = sheet->method->fit == CBY_FIT_BEST_AREA;
    uint32_t highest_useful = (uint32_t)sheet->height - shape.h;
    uint32_t work = outline->count;
    for (const pack_step *step = outline->steps; step->x <= sheet->width - shape.w; step++) {
        if (step->y > highest_useful) {
            continue;
        }
        const uint16_t y = highest_column(step, (uint32_t)step->x + shape.w);
        if (y <= highest_useful) {
            const cby_rect cell = {step->x, y, shape.w, shape.h};
            const pack_score score = by_area ? shut_in_score(step, cell) : bottom_left_score(cell);
            propose_spot(best, cell, score, (size_t)(step - outline->steps));
            highest_useful = min_u32(highest_useful, score.first - shape.h);
        }
        work += 8;
    }
    sheet->work += work;
}

static void find_bottom_left(void *state, pack_shape shape, pack_spot *best)
{
    const pack_bottom_left *packer = state;
    cby__spaces_find(&packer->gaps, shape, CBY_FIT_BEST_SHORT_SIDE, best);
    if (best->cell.w != 0) {
        best->source |= IN_A_GAP;
        best->score = (pack_score){0, 0};
    } else {
        find_on_outline(&packer->outline, packer->gaps.sheet, shape, best);
    }
}

static void take_bottom_left(void *state, const pack_spot *spot)
{
    pack_bottom_left *packer = state;
    const cby_rect cell = spot->cell;
    if (spot->source >= IN_A_GAP) {
        const pack_spot in_gap = {.cell = cell, .source = (uint16_t)(spot->source - IN_A_GAP)};
        cby__spaces_cut(&packer->gaps, &in_gap, CBY_CUT_SHORTER_LEFTOVER);
        return;
    }
    if (packer->gaps.sheet->method->reuse_gaps) {
        const pack_step *step = &packer->outline.steps[spot->source];
        for (; step->x < cell.x + cell.w; step++) {
            cby__spaces_merge(&packer->gaps, gap_under(step, cell));
        }
    }
    cby__outline_set(&packer->outline, spot->source, cell.x, cell.w, (uint16_t)(cell.y + cell.h));
}

static void fill_bottom_left(pack_sheet *sheet)
{
    static const pack_placer placer = {find_bottom_left, take_bottom_left};
    void *scratch = sheet->scratch;
    pack_bottom_left packer = {.gaps = cby__spaces_make(sheet, &scratch, sheet->queue.count)};
    packer.outline = flat_outline(scratch, sheet->width, sheet->ground);
    cby__place_queue(sheet, &placer, &packer);
}

const cby_packer cby_packer_bottom_left = {.fill = fill_bottom_left,
                                           .fixed_bytes = OUTLINE_SPARE_STEPS * sizeof(pack_step),
                                           .bytes_per_item = sizeof(pack_step) + sizeof(cby_rect),
                                           .bytes_per_rotated_item =
                                               sizeof(pack_step) + sizeof(cby_rect)};
