#include "search.h"

#include "page_search.h"
#include "wide.h"

/* After this many rounds without a gain, a layout is given up. */
enum { IDLE_ROUNDS = 15 };

/* The tallest page of this width that is `step` lower than it must be to beat the best; in texels,
 * and 0 x 0 if the pieces cannot fit it. */
static pack_shape smaller_page(const pack_job *job, uint16_t width, uint32_t step)
{
    const uint32_t area = (uint32_t)job->best.width * job->best.height;
    const uint32_t beating = job->config->square ? job->best.height - 1U : (area - 1) / width;
    const uint16_t h = cby__side_below(&job->down, beating - min_u32(step, beating));
    const pack_shape page = {job->config->square ? h : width, h};
    const bool has_room =
        page.w >= job->least.w && page.h >= job->least.h && shape_area(page) >= job->cell_area;
    return has_room ? page : (pack_shape){0, 0};
}

static bool has_free_width(const pack_job *job)
{
    return !job->across.given && !job->config->square;
}

static bool has_one_whole_page(const pack_job *job)
{
    return job->best.left_out == job->too_large && job->best.pages == 1;
}

bool cby__may_improve(const pack_job *job)
{
    const uint64_t largest = (uint64_t)job->across.limit * job->down.limit;
    const bool hopeless = job->too_large != 0 || job->cell_area > largest * job->max_pages;
    if (job->queue.count == 0 || (hopeless && !job->config->partial)) {
        return false;
    }
    if (job->best.left_out != job->too_large) {
        return true;
    }
    if (job->best.pages > 1) {
        return !job->down.given || (job->best.pages > job->start.pages &&
                                    job->cell_area <= largest * (job->best.pages - 1U));
    }
    if (!has_free_width(job)) {
        return smaller_page(job, job->best.width, 0).w != 0;
    }
    const uint32_t area = (uint32_t)job->best.width * job->best.height;
    const uint32_t smaller = job->config->power_of_two ? area / 2 : area - 1;
    return smaller >= job->cell_area && smaller >= shape_area(job->least);
}

static bool aim_lower(pack_job *job, uint16_t width, uint32_t step)
{
    const pack_shape page = smaller_page(job, width, step);
    job->sheet.width = (uint16_t)(page.w >> job->across.align_bits);
    job->sheet.height = (uint16_t)(page.h >> job->down.align_bits);
    job->sheet.work += 20;
    return job->sheet.height > job->sheet.ground && may_work(&job->sheet);
}

/* Each start goes as low as it can, in steps that double while it succeeds. */
static void lower_by_passes(pack_job *job, pack_rework *rework)
{
    for (unsigned number = 0; number < 2 * CLIMB_STARTS; number++) {
        for (uint32_t step = 0;;) {
            if (aim_lower(job, job->best.width, step) && cby__rework_pass(rework, number)) {
                cby__offer_layout(job);
                step = 2 * step + 1;
            } else if (step != 0) {
                step = 0;
            } else {
                break;
            }
        }
    }
}

/* Reworks the held layout, lower after each success, until it is stuck. */
static void lower_by_rounds(pack_job *job, pack_rework *rework, uint16_t width)
{
    while (rework->idle < IDLE_ROUNDS && may_work(&job->sheet)) {
        if (cby__rework_round(rework)) {
            cby__offer_layout(job);
            if (!aim_lower(job, width, 0)) {
                return;
            }
            cby__rework_hold(rework);
        }
    }
}

static uint16_t width_to_try(const pack_job *job, pack_climb *climb)
{
    uint32_t narrowest = job->best.width;
    uint32_t widest = job->best.width;
    if (has_free_width(job) && climb_random(climb, 4) != 0) {
        cby__width_range(job, &narrowest, &widest);
    }
    return cby__side_below(&job->across, narrowest + climb_random(climb, widest - narrowest + 1));
}

static void shrink_page(pack_job *job)
{
    pack_rework rework;
    cby__begin_layout(job, job->best.width, job->best.height);
    cby__rework_open(&rework, &job->sheet);
    lower_by_passes(job, &rework);
    if (aim_lower(job, job->best.width, 0)) {
        for (size_t i = 0; i < job->count; i++) {
            job->sheet.places[i] = job->best_places[i];
        }
        cby__rework_hold(&rework);
        lower_by_rounds(job, &rework, job->best.width);
    }
    while (may_work(&job->sheet) && cby__may_improve(job)) {
        const uint16_t width = width_to_try(job, &rework.climb);
        if (aim_lower(job, width, 0)) {
            cby__rework_forget(&rework);
            lower_by_rounds(job, &rework, width);
        }
    }
}

/* This page's share of the work that is left, by how many pages the queue will take. */
static uint64_t work_limit_for_page(const pack_sheet *sheet, uint32_t pages_allowed)
{
    uint64_t area = 0;
    for (size_t i = 0; i < sheet->queue.count; i++) {
        area += shape_area(leading_shape(&sheet->pieces[sheet->queue.items[i]]));
    }
    const uint32_t pages = cby__wide_quotient(area, (uint64_t)sheet->width * sheet->height);
    const uint64_t left = may_work(sheet) ? sheet->work_limit - sheet->work : 0;
    return sheet->work + cby__wide_quotient(left, max_u32(min_u32(pages, pages_allowed), 1));
}

/* The search as a packer's method. */
typedef struct {
    cby_pack_method method; /* first, so that the packer can find the rest */
    uint16_t max_pages;
} search_method;

static void fill_by_search(pack_sheet *sheet)
{
    const search_method *search = (const void *)sheet->method;
    const uint32_t room = shape_area(mason_page(sheet, false));
    const uint64_t whole_limit = sheet->work_limit;
    if (room == 0) {
        return;
    }
    sheet->work_limit = work_limit_for_page(sheet, (uint32_t)search->max_pages - sheet->page);
    pack_rework rework;
    cby__rework_open(&rework, sheet);
    bool complete = cby__rework_pass(&rework, 0);
    for (uint32_t number = 1; !complete && rework.held_area < room && may_work(sheet); number++) {
        complete = number < 2 * CLIMB_STARTS ? cby__rework_pass(&rework, (unsigned)number)
                                             : cby__rework_round(&rework);
    }
    cby__rework_close(&rework);
    sheet->work_limit = whole_limit;
}

void cby__search(pack_job *job, bool rotate)
{
    static const cby_packer packer = {.fill = fill_by_search};
    const search_method search = {{.packer = &packer}, job->max_pages};
    cby__job_prepare(job, &search.method, rotate);
    if (cby__may_improve(job) && !has_one_whole_page(job)) {
        cby__fill_largest_pages(job);
    }
    if (cby__may_improve(job) && has_one_whole_page(job)) {
        shrink_page(job);
    }
    job->sheet.method = NULL;
}
