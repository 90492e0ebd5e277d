#include "attempt.h"

static void turn_to_page(pack_sheet *sheet, uint16_t page)
{
    sheet->page = page;
    sheet->ground = 0;
    for (size_t i = 0; i < sheet->stable.count; i++) {
        const uint16_t item = sheet->stable.items[i];
        if (sheet->places[item].page == page) {
            const uint32_t end = (uint32_t)sheet->places[item].y + sheet->pieces[item].shapes[0].h;
            sheet->ground = (uint16_t)max_u32(sheet->ground, end);
        }
    }
    sheet->work += (uint32_t)sheet->stable.count + sheet->queue.count;
}

void cby__begin_layout(pack_job *job, uint16_t width, uint16_t height)
{
    pack_sheet *sheet = &job->sheet;
    sheet->width = (uint16_t)(width >> job->across.align_bits);
    sheet->height = (uint16_t)(height >> job->down.align_bits);
    sheet->queue.count = job->queue.count;
    for (size_t i = 0; i < job->queue.count; i++) {
        sheet->queue.items[i] = job->queue.items[i];
        sheet->places[job->queue.items[i]].placed = 0;
    }
    turn_to_page(sheet, 0);
}

static pack_outcome measure_layout(const pack_job *job)
{
    pack_outcome outcome = job->start;
    uint32_t right = 0;
    uint32_t bottom = 0;
    uint32_t last_page = outcome.pages - 1U;
    outcome.left_out = job->too_large;
    for (size_t i = 0; i < job->queue.count; i++) {
        const uint16_t item = job->queue.items[i];
        const pack_place *place = &job->sheet.places[item];
        if (!place->placed) {
            outcome.left_out++;
            continue;
        }
        const pack_shape shape = job->pieces[item].shapes[place->rotated];
        right = max_u32(right, (uint32_t)place->x + shape.w);
        bottom = max_u32(bottom, (uint32_t)place->y + shape.h);
        last_page = max_u32(last_page, place->page);
        outcome.area += (uint32_t)job->items[item].w * job->items[item].h;
    }
    right = max_u32(right << job->across.align_bits, outcome.filled_width);
    bottom = max_u32(bottom << job->down.align_bits, outcome.filled_height);
    const uint32_t both = job->config->square ? max_u32(right, bottom) : 0;
    outcome.pages = (uint16_t)(last_page + 1);
    outcome.filled_width = (uint16_t)right;
    outcome.filled_height = (uint16_t)bottom;
    outcome.width = (uint16_t)cby__side_above(&job->across, max_u32(right, both));
    outcome.height = (uint16_t)cby__side_above(&job->down, max_u32(bottom, both));
    return outcome;
}

static bool is_better_outcome(const pack_outcome *a, const pack_outcome *b)
{
    const uint32_t page_a = (uint32_t)a->width * a->height;
    const uint32_t page_b = (uint32_t)b->width * b->height;
    if (a->area != b->area) {
        return a->area > b->area;
    }
    if (a->pages != b->pages) {
        return a->pages < b->pages;
    }
    if (page_a != page_b) {
        return page_a < page_b;
    }
    return max_u32(a->width, a->height) < max_u32(b->width, b->height);
}

pack_outcome cby__offer_layout(pack_job *job)
{
    const pack_outcome outcome = measure_layout(job);
    if (job->best.pages == 0 || is_better_outcome(&outcome, &job->best)) {
        job->best = outcome;
        for (size_t i = 0; i < job->count; i++) {
            job->best_places[i] = job->sheet.places[i];
        }
    }
    job->sheet.work += UINT32_C(5) * job->count + 20;
    return outcome;
}

static void drop_placed_items(pack_sheet *sheet)
{
    uint16_t waiting = 0;
    for (size_t i = 0; i < sheet->queue.count; i++) {
        if (!sheet->places[sheet->queue.items[i]].placed) {
            sheet->queue.items[waiting++] = sheet->queue.items[i];
        }
    }
    sheet->queue.count = waiting;
}

static pack_outcome fill_pages(pack_job *job, uint16_t width, uint16_t height, uint16_t pages)
{
    pack_sheet *sheet = &job->sheet;
    cby__begin_layout(job, width, height);
    while (sheet->queue.count != 0) {
        sheet->method->packer->fill(sheet);
        if (sheet->page + 1U == pages) {
            break;
        }
        drop_placed_items(sheet);
        turn_to_page(sheet, (uint16_t)(sheet->page + 1));
    }
    return cby__offer_layout(job);
}

void cby__fill_largest_pages(pack_job *job)
{
    fill_pages(job, job->across.limit, job->down.limit, job->max_pages);
}

pack_outcome cby__try_page(pack_job *job, uint16_t width, uint16_t height)
{
    const pack_outcome outcome = fill_pages(job, width, height, 1);
    return outcome.left_out == job->too_large ? outcome : (pack_outcome){0};
}
