#include "mason.h"

#include "order.h"

static bool same_piece(const pack_piece *a, const pack_piece *b)
{
    return a->shapes[0].w == b->shapes[0].w && a->shapes[0].h == b->shapes[0].h &&
           a->shapes[1].w == b->shapes[1].w && a->shapes[1].h == b->shapes[1].h;
}

static void find_kinds(pack_mason *mason, uint16_t kind_size)
{
    const pack_sheet *sheet = mason->sheet;
    const pack_piece *kind = NULL;
    uint32_t kind_end = 0;
    for (uint16_t i = 0; i < sheet->queue.count; i++) {
        const pack_piece *piece = &sheet->pieces[sheet->queue.items[i]];
        if (i == kind_end || !same_piece(piece, kind)) {
            kind = piece;
            kind_end = (uint32_t)i + kind_size;
            mason->kind_starts[mason->kinds++] = i;
            mason->rotates = mason->rotates || piece->shapes[1].w != 0;
        }
    }
    mason->kind_starts[mason->kinds] = sheet->queue.count;
}

void cby__mason_open(pack_mason *mason, pack_sheet *sheet, uint16_t kind_size, void *scratch)
{
    const size_t count = sheet->queue.count;
    *mason = (pack_mason){.sheet = sheet};
    mason->kind_starts = take_scratch(&scratch, (count / 2 + 1) * sizeof(uint32_t));
    find_kinds(mason, kind_size);

    const size_t entries = (size_t)mason->kinds << mason->rotates;
    mason->index_memory = take_scratch(&scratch, (entries + 1) * STOCK_INDEX_BYTES);
    mason->stock.entries = take_scratch(&scratch, entries * sizeof(stock_entry));
    mason->stock.left = mason->wall.left = take_scratch(&scratch, mason->kinds * sizeof(uint16_t));
    sheet->work += 2 * (uint32_t)count;
}

static pack_shape shape_in_stock(const pack_mason *mason, size_t kind, size_t rotated)
{
    const pack_sheet *sheet = mason->sheet;
    const pack_piece *piece = &sheet->pieces[sheet->queue.items[mason->kind_starts[kind]]];
    const pack_shape shape = piece->shapes[rotated];
    return mason->crosswise && shape.w != 0 ? (pack_shape){shape.h, shape.w} : shape;
}

/* The sort borrows the indexes' memory. It numbers the shapes kind << rotates | rotated. */
static void fill_stock(pack_mason *mason, uint8_t order)
{
    const size_t rotates = mason->rotates;
    const size_t shapes = (size_t)mason->kinds << rotates;
    uint32_t *keys = mason->index_memory;
    pack_list list = {(uint16_t *)(keys + shapes), 0};
    for (uint16_t id = 0; id < shapes; id++) {
        const pack_shape shape = shape_in_stock(mason, id >> rotates, id & rotates);
        if (shape.w != 0) {
            keys[id] = cby__order_key(shape, order);
            list.items[list.count++] = id;
        }
    }
    cby__sort_by_key(list, keys, list.items + shapes);
    for (size_t i = 0; i < list.count; i++) {
        const size_t kind = list.items[i] >> rotates;
        const size_t rotated = list.items[i] & rotates;
        const pack_shape shape = shape_in_stock(mason, kind, rotated);
        mason->stock.entries[i] =
            (stock_entry){.size = {shape.w, shape.h}, .shape = (uint16_t)(2 * kind + rotated)};
    }
    mason->stock.count = list.count;
    mason->sheet->work += UINT32_C(16) * list.count + 60;
}

void cby__mason_begin(pack_mason *mason, uint8_t order)
{
    pack_wall *wall = &mason->wall;
    fill_stock(mason, order);
    for (size_t kind = 0; kind < mason->kinds; kind++) {
        wall->left[kind] = (uint16_t)(mason->kind_starts[kind + 1] - mason->kind_starts[kind]);
    }
    wall->waiting = mason->sheet->queue.count;
    wall->loss = 0;
}

static size_t lowest_step(const pack_outline *outline)
{
    const pack_step *lowest = outline->steps;
    const pack_step *end = outline->steps + outline->count;
    uint16_t y = lowest->y;
    for (const pack_step *step = lowest + 1; step != end; step++) {
        if (step->y < y) {
            lowest = step;
            y = step->y;
        }
    }
    return (size_t)(lowest - outline->steps);
}

static pack_gap gap_at(const pack_outline *outline, size_t index, uint16_t height)
{
    const pack_step *step = &outline->steps[index];
    const uint16_t left = index > 0 ? step[-1].y : height;
    const uint16_t right = index + 1 < outline->count ? step[1].y : height;
    return (pack_gap){step->x, step->y, (uint16_t)(step[1].x - step->x), (uint16_t)(left - step->y),
                      (uint16_t)(right - step->y)};
}

static void record_stone(pack_mason *mason, const stock_entry *entry, uint16_t x, uint16_t y)
{
    pack_sheet *sheet = mason->sheet;
    pack_wall *wall = &mason->wall;
    const size_t kind = entry->shape / 2;
    const uint16_t item = sheet->queue.items[mason->kind_starts[kind + 1] - wall->left[kind]--];
    sheet->places[item] = (pack_place){mason->crosswise ? y : x,
                                       (uint16_t)(sheet->ground + (mason->crosswise ? x : y)),
                                       sheet->page, entry->shape % 2, 1};
    wall->waiting--;
}

/* Returns the step that is the lowest now. */
static size_t lay_stone(pack_mason *mason, size_t index, const pack_gap *gap, uint16_t chosen)
{
    pack_outline *outline = &mason->wall.outline;
    const stock_entry *entry = &mason->stock.entries[chosen];
    const uint16_t w = entry->size[BY_WIDTH];
    const uint16_t h = entry->size[BY_HEIGHT];
    const uint16_t x = goes_right(gap, h, mason->rule) ? (uint16_t)(gap->x + gap->w - w) : gap->x;
    record_stone(mason, entry, x, gap->y);
    cby__outline_set(outline, index, x, w, (uint16_t)(gap->y + h));
    mason->stock.work += 22;
    if (w < gap->w) {
        return outline->steps[index].y == gap->y ? index : index + 1;
    }
    mason->stock.work += outline->count / 2U;
    return lowest_step(outline);
}

/* Gives a gap up, as far as its lower wall. Returns the step that is the lowest now. */
static size_t waste_gap(pack_mason *mason, size_t index, const pack_gap *gap)
{
    pack_wall *wall = &mason->wall;
    const uint32_t headroom = mason->stock.headroom;
    const uint16_t rise = gap->left < gap->right ? gap->left : gap->right;
    const uint32_t weight = 2 * headroom - rise + (gap->y + headroom) / 16;
    wall->loss += (uint64_t)shape_area((pack_shape){gap->w, rise}) * weight;
    cby__outline_set(&wall->outline, index, gap->x, gap->w, (uint16_t)(gap->y + rise));
    mason->stock.work += 18U + wall->outline.count / 2U;
    return lowest_step(&wall->outline);
}

void cby__mason_build(pack_mason *mason, uint16_t waiting, uint64_t most_loss)
{
    pack_wall *wall = &mason->wall;
    pack_stock *stock = &mason->stock;
    const uint16_t height = mason_page(mason->sheet, mason->crosswise).h;
    size_t index = lowest_step(&wall->outline);
    cby__stock_index(stock, mason->index_memory);
    while (wall->waiting > waiting && wall->loss <= most_loss &&
           wall->outline.steps[index].y < height) {
        const pack_gap gap = gap_at(&wall->outline, index, height);
        stock->headroom = (uint16_t)(height - gap.y);
        const uint16_t chosen = cby__choose_for_gap(stock, &gap, mason->rule);
        index = chosen != NO_STOCK ? lay_stone(mason, index, &gap, chosen)
                                   : waste_gap(mason, index, &gap);
    }
    mason->sheet->work += stock->work;
}

void cby__mason_settle(const pack_mason *mason)
{
    const pack_sheet *sheet = mason->sheet;
    for (size_t kind = 0; kind < mason->kinds; kind++) {
        const size_t end = mason->kind_starts[kind + 1];
        for (size_t i = end - mason->wall.left[kind]; i < end; i++) {
            sheet->places[sheet->queue.items[i]].placed = 0;
        }
    }
}
