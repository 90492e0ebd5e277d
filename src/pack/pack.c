/* The best method: the one-pass methods, most promising first, and then the local search. */
#include "page_search.h"
#include "search.h"

/* In units of work, for each percent of effort. */
#define UPRIGHT_BUDGET UINT32_C(1700000)
#define ROTATED_BUDGET UINT32_C(750000)

enum { SORTED_ORDERS = CBY_ORDER_LONGER_SIDE + 1, TURNS = CBY_TURN_LANDSCAPE + 1 };

static const cby_pack_method one_pass_methods[] = {
    {.packer = &cby_packer_skyline},
    {.packer = &cby_packer_landfill},
    {.packer = &cby_packer_shelf},
    {&cby_packer_maxrects, .fit = CBY_FIT_BOTTOM_LEFT},
    {&cby_packer_bottom_left, .reuse_gaps = 1},
    {.packer = &cby_packer_bottom_left},
    {&cby_packer_maxrects, .fit = CBY_FIT_FIRST},
    {&cby_packer_maxrects, .fit = CBY_FIT_BEST_SHORT_SIDE},
    {&cby_packer_maxrects, .fit = CBY_FIT_BEST_AREA},
    {&cby_packer_bottom_left, .fit = CBY_FIT_BEST_AREA, .reuse_gaps = 1},
    {&cby_packer_bottom_left, .fit = CBY_FIT_BEST_AREA},
    {&cby_packer_guillotine, .fit = CBY_FIT_BEST_SHORT_SIDE},
    {&cby_packer_guillotine, .fit = CBY_FIT_BEST_AREA},
    {&cby_packer_guillotine, .fit = CBY_FIT_BOTTOM_LEFT},
    {&cby_packer_guillotine, .fit = CBY_FIT_FIRST},
    {&cby_packer_maxrects, .fit = CBY_FIT_WORST_AREA},
    {&cby_packer_guillotine, .fit = CBY_FIT_WORST_AREA},
};

/* Tries a method in each sorted order and turn. False once there is no point in going on. */
static bool try_method(pack_job *job, cby_pack_method *method, bool rotate)
{
    for (method->order = 0; method->order < SORTED_ORDERS; method->order++) {
        for (method->turn = 0; method->turn < (rotate ? TURNS : 1); method->turn++) {
            if (!may_work(&job->sheet)) {
                return false;
            }
            cby__job_prepare(job, method, rotate);
            if (method->turn == CBY_TURN_AS_FITS && !cby__may_improve(job)) {
                return false;
            }
            cby__lay_out(job);
        }
    }
    return true;
}

static void try_one_pass_methods(pack_job *job, cby_pack_method *method, bool rotate)
{
    for (size_t i = 0; i < sizeof one_pass_methods / sizeof *one_pass_methods; i++) {
        *method = one_pass_methods[i];
        const uint8_t last_cut = method->packer == &cby_packer_guillotine ? CBY_CUT_VERTICAL : 0;
        for (; method->cut <= last_cut; method->cut++) {
            if (!try_method(job, method, rotate)) {
                return;
            }
        }
    }
}

/* One whole skyline pass, whatever it costs; then up to a third of the budget on one-pass methods,
 * and the rest on the search. A few items have few layouts, and get a shorter search. */
static void pack_within(pack_job *job, uint32_t budget_per_percent, bool rotate)
{
    pack_sheet *sheet = &job->sheet;
    const uint64_t effort = job->config->effort != 0 ? job->config->effort : 100;
    const uint64_t start = sheet->work;
    cby_pack_method method = one_pass_methods[0];
    sheet->work_limit = UINT64_MAX;
    cby__job_prepare(job, &method, rotate);
    cby__lay_out(job);

    sheet->work_limit = start + effort * (budget_per_percent / 3);
    try_one_pass_methods(job, &method, rotate);

    const uint64_t count = min_u32(job->queue.count, 100);
    const uint64_t enough = sheet->work + effort * 40 * count * count * count;
    const uint64_t allowed = start + effort * budget_per_percent;
    sheet->work_limit = enough < allowed ? enough : allowed;
    cby__search(job, rotate);
}

size_t cby_pack_size(const cby_pack_config *config, size_t count)
{
    const uint32_t each = config != NULL && config->rotate ? MASON_ROTATED_BYTES : MASON_BYTES;
    const uint32_t fixed = max_u32(REWORK_FIXED_BYTES, MOST_FIXED_BYTES);
    return cby__job_size(config, count, fixed + (REWORK_BYTES + each) * (uint32_t)count);
}

cby_status cby_pack(cby_pack_item *items, size_t count, const cby_pack_config *config, void *arena,
                    size_t size, cby_pack_result *result)
{
    pack_job job;
    cby_status status =
        check_pack_call(items, count, arena, size, cby_pack_size(config, count), result);
    if (status == CBY_OK) {
        status = cby__job_open(&job, items, (uint16_t)count, config, arena);
    }
    if (status != CBY_OK) {
        return status;
    }
    /* All that is done without rotation comes first, so that allowing it can only help. */
    pack_within(&job, UPRIGHT_BUDGET, false);
    if (config->rotate) {
        pack_within(&job, ROTATED_BUDGET, true);
    }
    return cby__job_close(&job, result);
}
