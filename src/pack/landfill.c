#include "cubby/landfill.h"

#include "attempt.h"
#include "packer_landfill.h"

/* Followed in memory by its outline's steps. */
typedef struct {
    landfill_row row;
    uint16_t steps;
} landfill_record;

/* Followed in memory by the pages' records, one page's worth of steps, and a job's arena. */
struct cby_landfill {
    cby_landfill_config config;
    pack_outcome so_far;
};

/* A batch is placed twice: on copies of the pages to see that it fits, and then on the pages. */
typedef struct {
    cby_pack_method method; /* first, so that the packer can find the rest */
    cby_landfill *landfill;
    uint16_t first_page;
    bool for_real;
} landfill_batch;

static uint32_t landfill_pages(const cby_landfill_config *config)
{
    return max_u32(config->pack.max_pages, 1);
}

static uint32_t outline_bytes(const cby_landfill_config *config)
{
    return (config->pack.width + UINT32_C(1)) * (uint32_t)sizeof(pack_step);
}

static uint32_t record_bytes(const cby_landfill_config *config)
{
    return (uint32_t)sizeof(landfill_record) + outline_bytes(config);
}

static landfill_record *record_of(cby_landfill *landfill, uint32_t page)
{
    void *record = (uint8_t *)(landfill + 1) + (size_t)(page * record_bytes(&landfill->config));
    return record;
}

static pack_step *steps_after(landfill_record *record)
{
    return (void *)(record + 1);
}

size_t cby_landfill_size(const cby_landfill_config *config)
{
    if (config == NULL || config->pack.width == 0 || config->pack.stable ||
        config->max_batch == 0 || config->order > CBY_ORDER_BEST_FIT ||
        config->turn > CBY_TURN_LANDSCAPE) {
        return 0;
    }
    const size_t job = cby__job_size(&config->pack, config->max_batch, 0);
    const uint64_t bytes = (uint64_t)landfill_pages(config) * record_bytes(config) +
                           outline_bytes(config) + job + sizeof(cby_landfill) + ARENA_SLACK;
    return job != 0 && bytes <= UINT32_MAX ? arena_size((uint32_t)bytes) : 0;
}

cby_status cby_landfill_init(cby_landfill **landfill, void *arena, size_t size,
                             const cby_landfill_config *config)
{
    const cby_status status =
        landfill != NULL ? arena_check(arena, size, cby_landfill_size(config)) : CBY_ERR_ARGUMENT;
    if (status != CBY_OK) {
        return status;
    }
    cby_landfill *made = arena_start(arena);
    *made = (cby_landfill){.config = *config, .so_far.pages = 1};
    const uint16_t columns = (uint16_t)(config->pack.width >> log2_u32(config->pack.align_x));
    for (uint32_t page = 0; page < landfill_pages(config); page++) {
        landfill_record *record = record_of(made, page);
        *record = (landfill_record){.steps = flat_outline(steps_after(record), columns, 0).count};
    }
    *landfill = made;
    return CBY_OK;
}

static landfill_page open_page(landfill_record *record, pack_sheet *sheet)
{
    return (landfill_page){sheet, {steps_after(record), record->steps}, record->row};
}

static pack_step *spare_steps(cby_landfill *landfill)
{
    return (void *)record_of(landfill, landfill_pages(&landfill->config));
}

static void fill_lasting_page(pack_sheet *sheet)
{
    const landfill_batch *batch = (const void *)sheet->method;
    if (sheet->page < batch->first_page) {
        return;
    }
    landfill_record *record = record_of(batch->landfill, sheet->page);
    landfill_page page = open_page(record, sheet);
    if (batch->for_real) {
        cby__landfill_fill(&page);
        *record = (landfill_record){.row = page.row, .steps = page.outline.count};
    } else {
        const pack_outline lasting = page.outline;
        page.outline.steps = spare_steps(batch->landfill);
        cby__outline_copy(&page.outline, &lasting);
        cby__landfill_fill(&page);
    }
}

/* Page 0 if none does, so that the smaller items get their chance. */
static uint16_t first_page_taking(cby_landfill *landfill, pack_job *job)
{
    cby__begin_layout(job, job->across.limit, job->down.limit);
    for (uint16_t number = 0; job->queue.count != 0 && number < job->max_pages; number++) {
        landfill_page page = open_page(record_of(landfill, number), &job->sheet);
        if (cby__landfill_takes(&page, job->queue.items[0])) {
            return number;
        }
    }
    return 0;
}

cby_status cby_landfill_add(cby_landfill *landfill, cby_pack_item *items, size_t count,
                            cby_pack_result *result)
{
    static const cby_packer packer = {.fill = fill_lasting_page};
    if (landfill == NULL || (items == NULL && count != 0) || result == NULL) {
        return CBY_ERR_ARGUMENT;
    }
    const cby_landfill_config *config = &landfill->config;
    if (count > config->max_batch) {
        return CBY_ERR_RECORDS;
    }
    landfill_batch batch = {.method = {&packer, .order = config->order, .turn = config->turn},
                            .landfill = landfill};
    pack_job job;
    cby__job_open(&job, items, (uint16_t)count, &config->pack,
                  spare_steps(landfill) + config->pack.width + 1);
    job.start = landfill->so_far;
    cby__job_prepare(&job, &batch.method, config->pack.rotate);
    job.cell_area += job.start.area;
    batch.first_page = first_page_taking(landfill, &job);
    cby__fill_largest_pages(&job);
    if (cby__job_verdict(&job) == CBY_OK) {
        batch.for_real = true;
        cby__fill_largest_pages(&job);
        landfill->so_far = job.best;
    }
    return cby__job_close(&job, result);
}
