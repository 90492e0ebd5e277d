/* Packing the sprites, and saying what would help when they do not fit. */
#include "bake.h"

#include "heap.h"

/* One item for each sprite; a duplicate's is empty. */
static cby_status try_packing(const bake *b, const cby_pack_config *config, cby_pack_item *items,
                              cby_pack_result *result)
{
    for (size_t i = 0; i < b->count; i++) {
        const extent size = is_original(&b->sprites[i]) ? b->sprites[i].shape : (extent){0, 0};
        items[i] = (cby_pack_item){.w = size.w, .h = size.h};
    }
    const cby_pack_method method = {.packer = b->settings.packer};
    const size_t size = method.packer == NULL ? cby_pack_size(config, b->count)
                                              : cby_pack_with_size(&method, config, b->count);
    void *arena = allocate(size, 1);
    const cby_status status =
        method.packer == NULL
            ? cby_pack(items, b->count, config, arena, size, result)
            : cby_pack_with(items, b->count, &method, config, arena, size, result);
    release(arena);
    return status;
}

/* Even on a page of fixed size the sprites are packed low, so that what is left is in one piece. */
static cby_status pack_within(const bake *b, cby_pack_config config, cby_pack_item *items,
                              cby_pack_result *result)
{
    if (!b->settings.fixed_size) {
        return try_packing(b, &config, items, result);
    }
    cby_pack_config low = config;
    low.width = config.width = config.max_width;
    low.power_of_two = low.square = 0;
    config.height = config.max_height;
    cby_status status = try_packing(b, &low, items, result);
    if (status != CBY_OK) {
        status = try_packing(b, &config, items, result);
    }
    result->height = config.height;
    return status;
}

static void report_left_over(const bake *b, cby_pack_item *items)
{
    cby_pack_config config = b->settings.pack;
    cby_pack_result result = {0};
    config.partial = 1;
    must(pack_within(b, config, items, &result), "pack");
    report("does not fit: %d of %zu sprites left over, with at most %d page%s of %dx%d%s",
           result.left_out, b->count, config.max_pages, plural(config.max_pages), config.max_width,
           config.max_height, config.gutter == 0 ? "" : text_of(", gutter %d", config.gutter));
    size_t listed = 0;
    for (const sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        if (!items[s - b->sprites].placed) {
            report_item(&listed, "  %s, %dx%d, from %s", s->name, s->shape.w, s->shape.h, s->path);
        }
    }
    report_rest(listed);
}

static void report_too_large(const bake *b)
{
    cby_pack_config config = b->settings.pack;
    config.effort = 1;
    config.max_pages = 1;
    size_t listed = 0;
    report("more pages would not help, since these are too large for an empty one:");
    for (sprite *s = b->sprites; s < b->sprites + b->count; s++) {
        bake alone = *b;
        cby_pack_item item;
        cby_pack_result result;
        alone.sprites = s;
        alone.count = 1;
        if (pack_within(&alone, config, &item, &result) == CBY_ERR_TOO_LARGE) {
            report_item(&listed, "  %s, %dx%d", s->name, s->shape.w, s->shape.h);
        }
    }
    report_rest(listed);
}

/* Each remedy is one that was tried. */
NO_RETURN static void fail_with_remedies(const bake *b, cby_pack_item *items)
{
    cby_pack_result result;
    cby_pack_config more_pages = b->settings.pack;
    more_pages.max_pages = CBY_PACK_ANY_PAGES;
    const cby_status status = pack_within(b, more_pages, items, &result);
    if (status == CBY_ERR_TOO_LARGE) {
        report_too_large(b);
    } else if (status == CBY_OK && !b->settings.machine.runs) {
        report("--pages %d would do", result.pages);
    }
    const extent limit = page_limit(&b->settings);
    cby_pack_config larger = b->settings.pack;
    larger.max_pages = 1;
    larger.max_width = limit.w;
    larger.max_height = limit.h;
    if (try_packing(b, &larger, items, &result) == CBY_OK) {
        fail("one page of %dx%d would do", result.width, result.height);
    }
    larger.max_width = larger.max_height = 0;
    if (try_packing(b, &larger, items, &result) == CBY_OK) {
        fail("one page would have to be %dx%d, and the limit here is %dx%d", result.width,
             result.height, limit.w, limit.h);
    }
    fail("no single page can hold them");
}

static void take_places(bake *b, const cby_pack_item *items)
{
    for (size_t i = 0; i < b->count; i++) {
        sprite *s = &b->sprites[i];
        cby_pack_item item = items[s->original - b->sprites];
        item.w = s->image.width;
        item.h = s->image.height;
        s->region = cby_pack_region(item);
    }
}

void place_sprites(bake *b)
{
    cby_pack_item *items = allocate(b->count, sizeof *items);
    cby_pack_result result = {0};
    progress_now("packing");
    const cby_status status = pack_within(b, b->settings.pack, items, &result);
    if (status == CBY_ERR_ARGUMENT && b->settings.packer == CBY_PACKER_SQUARES) {
        fail("--method squares needs a --size of powers of two, and sprites that are power-of-two "
             "squares with their gutters");
    }
    if (status != CBY_OK) {
        report_left_over(b, items);
        fail_with_remedies(b, items);
    }
    take_places(b, items);
    b->page_size = (extent){result.width, result.height};
    b->page_count = result.pages;
}
