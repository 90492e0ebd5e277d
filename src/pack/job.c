#include "job.h"

#include "order.h"
#include "wide.h"

/* An image's cell along one axis, in texels. */
typedef struct {
    uint32_t margin, length;
} cell_span;

/* Along the job's own axes. */
typedef struct {
    cell_span across, down;
} item_cell;

static cell_span span_of(uint32_t image, uint32_t gutter, uint16_t align)
{
    const uint32_t step = max_u32(align, 1);
    const uint32_t margin = round_up(gutter, step);
    return (cell_span){margin, round_up(margin + image + gutter, step)};
}

static item_cell cell_of(const pack_job *job, const cby_pack_item *item, bool rotated)
{
    const cby_pack_config *config = job->config;
    const uint32_t beside = (uint32_t)config->gutter + config->padding_x;
    const uint32_t above = (uint32_t)config->gutter + config->padding_y;
    const cell_span x =
        span_of(rotated ? item->h : item->w, rotated ? above : beside, config->align_x);
    const cell_span y =
        span_of(rotated ? item->w : item->h, rotated ? beside : above, config->align_y);
    return job->mirrored ? (item_cell){y, x} : (item_cell){x, y};
}

static bool is_blank_item(const cby_pack_item *item)
{
    return item->w == 0 || item->h == 0;
}

static bool is_stable_item(const pack_job *job, const cby_pack_item *item)
{
    return job->config->stable && item->placed && !is_blank_item(item);
}

size_t cby__job_size(const cby_pack_config *config, size_t count, uint32_t scratch_bytes)
{
    pack_side width;
    pack_side height;
    if (config == NULL || count > CBY_MAX_ITEMS || !cby__read_sides(config, &width, &height)) {
        return 0;
    }
    return arena_size(ARENA_SLACK + (uint32_t)count * JOB_BYTES_PER_ITEM +
                      max_u32(scratch_bytes, (uint32_t)count * SORT_BYTES_PER_ITEM));
}

/* The steps of the alignment that a stable image's cell touches. False if it leaves the page. */
static bool cover_span(const pack_side *side, uint16_t corner, cell_span span, uint16_t *start,
                       uint16_t *length)
{
    const uint32_t from = corner - span.margin;
    const uint32_t to = round_up(from + span.length, UINT32_C(1) << side->align_bits);
    *start = (uint16_t)(from >> side->align_bits);
    *length = (uint16_t)((to >> side->align_bits) - *start);
    return corner >= span.margin && to <= side->limit;
}

static bool keep_stable_item(pack_job *job, uint16_t index)
{
    const cby_pack_item *item = &job->items[index];
    const item_cell cell = cell_of(job, item, item->rotated);
    pack_place *place = &job->sheet.places[index];
    pack_shape *shape = &job->pieces[index].shapes[0];
    *place = (pack_place){.page = item->page, .placed = 1};
    if (item->page >= job->max_pages ||
        !cover_span(&job->across, job->mirrored ? item->y : item->x, cell.across, &place->x,
                    &shape->w) ||
        !cover_span(&job->down, job->mirrored ? item->x : item->y, cell.down, &place->y,
                    &shape->h)) {
        return false;
    }
    pack_outcome *start = &job->start;
    const uint32_t right = ((uint32_t)place->x + shape->w) << job->across.align_bits;
    const uint32_t bottom = ((uint32_t)place->y + shape->h) << job->down.align_bits;
    start->area += (uint32_t)item->w * item->h;
    start->pages = (uint16_t)max_u32(start->pages, item->page + 1U);
    start->filled_width = (uint16_t)max_u32(start->filled_width, right);
    start->filled_height = (uint16_t)max_u32(start->filled_height, bottom);
    return true;
}

/* The stable list and the queue share one array, as no item is in both. */
static cby_status keep_stable_items(pack_job *job)
{
    pack_list *stable = &job->sheet.stable;
    uint32_t *keys = job->sheet.scratch;
    for (uint16_t i = 0; job->config->stable && i < job->count; i++) {
        if (is_stable_item(job, &job->items[i])) {
            if (!keep_stable_item(job, i)) {
                return CBY_ERR_ARGUMENT;
            }
            keys[i] = job->sheet.places[i].y;
            stable->items[stable->count++] = i;
        }
    }
    cby__sort_by_key(*stable, keys, (uint16_t *)(keys + job->count));
    job->queue.items = stable->items + stable->count;
    return CBY_OK;
}

cby_status cby__job_open(pack_job *job, cby_pack_item *items, uint16_t count,
                         const cby_pack_config *config, void *arena)
{
    *job = (pack_job){.items = items,
                      .count = count,
                      .max_pages = (uint16_t)max_u32(config->max_pages, 1),
                      .config = config,
                      .mirrored = config->width == 0 && config->height != 0 && !config->square,
                      .start.pages = 1,
                      .sheet.work_limit = UINT64_MAX};
    cby__read_sides(config, job->mirrored ? &job->down : &job->across,
                    job->mirrored ? &job->across : &job->down);

    void *memory = arena_start(arena);
    job->sheet.pieces = job->pieces = take_scratch(&memory, count * sizeof(pack_piece));
    job->sheet.places = take_scratch(&memory, count * sizeof(pack_place));
    job->best_places = take_scratch(&memory, count * sizeof(pack_place));
    job->sheet.stable.items = take_scratch(&memory, count * sizeof(uint16_t));
    job->sheet.queue.items = take_scratch(&memory, count * sizeof(uint16_t));
    job->sheet.scratch = memory;
    return keep_stable_items(job);
}

static pack_shape shape_of(const pack_job *job, const cby_pack_item *item, bool rotated)
{
    const item_cell cell = cell_of(job, item, rotated);
    if (cell.across.length > job->across.limit || cell.down.length > job->down.limit) {
        return (pack_shape){0, 0};
    }
    return (pack_shape){(uint16_t)(cell.across.length >> job->across.align_bits),
                        (uint16_t)(cell.down.length >> job->down.align_bits)};
}

/* Gives a piece its second shape, then drops one if the method has no use for both. */
static void allow_rotation(const pack_job *job, const cby_pack_item *item, pack_piece *piece)
{
    pack_shape *shapes = piece->shapes;
    const uint8_t turn = job->sheet.method->turn;
    shapes[1] = shape_of(job, item, true);
    if (shapes[0].w == 0 || shapes[1].w == 0) {
        return;
    }
    if (shapes[0].w == shapes[1].w && shapes[0].h == shapes[1].h) {
        shapes[1].w = 0;
    } else if (turn != CBY_TURN_AS_FITS) {
        const bool rotated = turn == CBY_TURN_PORTRAIT ? item->w > item->h : item->w < item->h;
        shapes[!rotated].w = 0;
    }
}

/* What the queue and the stable items need of any page. */
static void measure_needs(pack_job *job)
{
    uint64_t area = 0;
    uint32_t widest = 0;
    uint32_t tallest = 0;
    for (size_t i = 0; i < job->queue.count; i++) {
        const pack_piece *piece = &job->pieces[job->queue.items[i]];
        const pack_shape a = leading_shape(piece);
        const pack_shape b = piece->shapes[piece->shapes[1].w != 0];
        area += min_u32(shape_area(a), shape_area(b));
        widest = max_u32(widest, min_u32(a.w, b.w));
        tallest = max_u32(tallest, min_u32(a.h, b.h));
    }
    for (size_t i = 0; i < job->sheet.stable.count; i++) {
        area += shape_area(job->pieces[job->sheet.stable.items[i]].shapes[0]);
    }
    job->cell_area = area << (job->across.align_bits + job->down.align_bits);
    job->least.w = (uint16_t)max_u32(widest << job->across.align_bits, job->start.filled_width);
    job->least.h = (uint16_t)max_u32(tallest << job->down.align_bits, job->start.filled_height);
}

void cby__job_prepare(pack_job *job, const cby_pack_method *method, bool rotate)
{
    uint32_t *keys = job->sheet.scratch;
    job->sheet.method = method;
    job->queue.count = 0;
    job->too_large = 0;
    for (uint16_t i = 0; i < job->count; i++) {
        const cby_pack_item *item = &job->items[i];
        if (is_stable_item(job, item)) {
            continue;
        }
        job->sheet.places[i] = (pack_place){0};
        if (is_blank_item(item)) {
            continue;
        }
        pack_piece *piece = &job->pieces[i];
        *piece = (pack_piece){{shape_of(job, item, false)}};
        if (rotate) {
            allow_rotation(job, item, piece);
        }
        if (leading_shape(piece).w == 0) {
            job->too_large++;
            continue;
        }
        keys[i] = cby__order_key(leading_shape(piece), method->order);
        job->queue.items[job->queue.count++] = i;
    }
    cby__sort_by_key(job->queue, keys, (uint16_t *)(keys + job->count));
    measure_needs(job);
    job->sheet.work += UINT32_C(24) * job->count + 40;
}

cby_status cby__job_verdict(const pack_job *job)
{
    if (job->best.left_out == 0 || job->config->partial) {
        return CBY_OK;
    }
    if (job->too_large != 0) {
        return CBY_ERR_TOO_LARGE;
    }
    const uint64_t room = (uint64_t)job->across.limit * job->down.limit * job->max_pages;
    return job->cell_area > room ? CBY_ERR_FULL : CBY_ERR_FRAGMENTED;
}

static void write_item(const pack_job *job, pack_place place, cby_pack_item *item)
{
    *item = (cby_pack_item){.w = item->w, .h = item->h, .placed = is_blank_item(item)};
    if (place.placed) {
        const item_cell cell = cell_of(job, item, place.rotated);
        const uint32_t across = ((uint32_t)place.x << job->across.align_bits) + cell.across.margin;
        const uint32_t down = ((uint32_t)place.y << job->down.align_bits) + cell.down.margin;
        item->x = (uint16_t)(job->mirrored ? down : across);
        item->y = (uint16_t)(job->mirrored ? across : down);
        item->page = place.page;
        item->rotated = place.rotated;
        item->placed = 1;
    }
}

cby_status cby__job_close(const pack_job *job, cby_pack_result *result)
{
    const cby_status status = cby__job_verdict(job);
    if (status != CBY_OK) {
        return status;
    }
    for (size_t i = 0; i < job->count; i++) {
        if (!is_stable_item(job, &job->items[i])) {
            write_item(job, job->best_places[i], &job->items[i]);
        }
    }
    const pack_outcome *best = &job->best;
    const uint64_t room = (uint64_t)best->width * best->height * best->pages;
    *result = (cby_pack_result){
        .width = job->mirrored ? best->height : best->width,
        .height = job->mirrored ? best->width : best->height,
        .filled_width = job->mirrored ? best->filled_height : best->filled_width,
        .filled_height = job->mirrored ? best->filled_width : best->filled_height,
        .pages = best->pages,
        .left_out = best->left_out,
        .occupancy = (uint16_t)min_u32(cby__wide_quotient(best->area * 10000, room), 10000)};
    return CBY_OK;
}

cby_region cby_pack_region(cby_pack_item item)
{
    return (cby_region){
        .rect = {item.x, item.y, item.rotated ? item.h : item.w, item.rotated ? item.w : item.h},
        .page = item.page,
        .rotated = item.rotated};
}
