#include "page_search.h"

#include "wide.h"

enum {
    FEW_ITEMS = 16, /* up to this many, long thin pages are tried too */
    WIDTHS_FOR_FEW = 64,
    WIDTHS_FOR_MANY = 16,
    HEIGHT_TOLERANCE = 256 /* the search for a height stops within one part in this many */
};

/* Such a method scatters items over all the height it is given, so the least must be sought. */
static bool scatters(const cby_pack_method *method)
{
    return method->packer->default_fit != CBY_FIT_DEFAULT && fit_of(method) >= CBY_FIT_BEST_AREA;
}

/* Leaps upward from the least height that has the area, then bisects. A width of 0 follows the
 * height. */
static pack_outcome try_heights(pack_job *job, uint16_t width)
{
    const pack_side *side = &job->down;
    const uint32_t by_area = width != 0 ? cby__wide_quotient(job->cell_area, width)
                                        : max_u32(cby__wide_root(job->cell_area), job->least.w);
    const uint32_t beyond = side->limit + UINT32_C(1);
    uint32_t low = cby__side_above(side, min_u32(max_u32(by_area, job->least.h), beyond));
    uint32_t high = beyond;
    uint32_t leap = low / 16;
    pack_outcome found = {0};
    while (low + high / HEIGHT_TOLERANCE < high && may_work(&job->sheet)) {
        const uint16_t height = cby__side_below(side, low + min_u32((high - low) / 2, leap));
        const pack_outcome outcome = cby__try_page(job, width != 0 ? width : height, height);
        if (outcome.pages != 0) {
            found = outcome;
            high = outcome.height;
        } else {
            low = cby__side_above(side, height + UINT32_C(1));
            leap = min_u32(2 * leap + 1, UINT16_MAX);
        }
    }
    return found;
}

void cby__width_range(const pack_job *job, uint32_t *narrowest, uint32_t *widest)
{
    const pack_side *side = &job->across;
    const uint32_t root = min_u32(cby__wide_root(job->cell_area), UINT16_MAX);
    const uint32_t needed =
        max_u32(job->least.w, cby__wide_quotient(job->cell_area, job->down.limit));
    const bool few = job->queue.count <= FEW_ITEMS;
    const uint32_t slim = min_u32(root * 7 / 10, cby__wide_quotient(job->cell_area, job->least.h));
    const uint32_t low = min_u32(max_u32(needed, few ? 0 : slim), side->limit);
    const uint32_t high = max_u32(root, low) * (few ? 8 : 3) / 2;
    *narrowest = cby__side_above(side, low);
    *widest = cby__side_above(side, min_u32(high, side->limit));
}

/* Items of one size waste nothing only at a width that a whole row of them fills. So if the first
 * row ends less than `reach` short of `width`, this gives its end. */
static uint16_t snap_to_first_row(const pack_job *job, uint16_t width, uint32_t reach)
{
    uint32_t row = 0;
    for (size_t i = 0; i < job->queue.count; i++) {
        const pack_shape shape = leading_shape(&job->pieces[job->queue.items[i]]);
        const uint32_t longer = row + ((uint32_t)shape.w << job->across.align_bits);
        if (longer > width) {
            break;
        }
        row = longer;
    }
    const bool near = row + reach > width && row >= job->least.w;
    return near ? (uint16_t)cby__side_above(&job->across, row) : width;
}

/* True if one page held the whole queue at some width. */
static bool try_widths(pack_job *job)
{
    uint32_t narrowest = 0;
    uint32_t widest = 0;
    cby__width_range(job, &narrowest, &widest);
    const uint32_t tries = job->queue.count <= FEW_ITEMS ? WIDTHS_FOR_FEW : WIDTHS_FOR_MANY;
    const uint32_t stride = (widest - narrowest) / tries + 1;
    bool fitted = false;
    for (uint16_t width = (uint16_t)widest; may_work(&job->sheet);) {
        const uint16_t tried = snap_to_first_row(job, width, stride);
        const pack_outcome outcome = scatters(job->sheet.method)
                                         ? try_heights(job, tried)
                                         : cby__try_page(job, tried, job->down.limit);
        fitted = fitted || outcome.pages != 0;
        /* The widths down to the one that was filled would give much the same layout. */
        const uint32_t filled = outcome.pages != 0 ? outcome.width : tried;
        if (filled <= narrowest) {
            break;
        }
        const uint32_t next = min_u32(filled - 1, width > stride ? width - stride : 0);
        width = cby__side_below(&job->across, max_u32(next, narrowest));
    }
    return fitted;
}

static bool try_smaller_pages(pack_job *job)
{
    const uint32_t largest = (uint32_t)job->across.limit * job->down.limit;
    if (job->down.given || job->queue.count == 0 || job->start.pages > 1 ||
        job->cell_area > largest) {
        return false;
    }
    if (job->config->square) {
        return try_heights(job, 0).pages != 0;
    }
    if (!job->across.given) {
        return try_widths(job);
    }
    return scatters(job->sheet.method) && try_heights(job, job->across.limit).pages != 0;
}

void cby__lay_out(pack_job *job)
{
    if (!try_smaller_pages(job) && may_work(&job->sheet)) {
        cby__fill_largest_pages(job);
    }
}
