/* The settings that the packer gets: method, cells and pages. */
#include "settings.h"

#include "picture.h"
#include "report.h"

#include "../../src/core/integer.h"

static void settle_method(const bake_options *o, settings *s)
{
    static const struct method_name {
        const char *name;
        const cby_packer *packer;
    } methods[] = {{"best", NULL},
                   {"skyline", CBY_PACKER_SKYLINE},
                   {"bottom-left", CBY_PACKER_BOTTOM_LEFT},
                   {"shelf", CBY_PACKER_SHELF},
                   {"guillotine", CBY_PACKER_GUILLOTINE},
                   {"maxrects", CBY_PACKER_MAXRECTS},
                   {"landfill", CBY_PACKER_LANDFILL},
                   {"squares", CBY_PACKER_SQUARES}};
    if (o->method != NULL) {
        const struct method_name *row = CHOOSE("--method", o->method, methods);
        s->packer = row->packer;
    }
    s->pack.effort = (uint16_t)o->effort;
    s->pack.rotate = o->rotate;
}

static uint16_t largest(uint16_t a, uint16_t b, uint16_t c)
{
    return (uint16_t)max_u32(max_u32(a, b), max_u32(c, 1));
}

static void settle_cells(const bake_options *o, settings *s)
{
    cby_mip_plan plan = {0};
    if (s->levels > 0) {
        must(cby_mip_plan_for_levels(s->levels, &plan), "plan the mip levels");
    }
    if (o->gutter < plan.gutter) {
        fail_usage("--mips %d needs a gutter of at least %d", s->levels, plan.gutter);
    }
    refuse_if(!is_power_of_two_or_zero(o->align.w) || !is_power_of_two_or_zero(o->align.h),
              "--align takes powers of two");
    s->pack.gutter = o->gutter == NOT_GIVEN ? plan.gutter : (uint8_t)o->gutter;
    s->pack.align_x = largest(o->align.w, s->machine.pool.align_x, plan.align);
    s->pack.align_y = largest(o->align.h, s->machine.pool.align_y, plan.align);
}

static void check_fixed_size(const cby_pack_config *pack)
{
    const uint16_t w = pack->max_width;
    const uint16_t h = pack->max_height;
    if (w % pack->multiple_x != 0 || h % pack->multiple_y != 0) {
        fail_usage("--size %dx%d: the sides must be multiples of %d and %d here", w, h,
                   pack->multiple_x, pack->multiple_y);
    }
    if (pack->power_of_two && !(is_power_of_two_or_zero(w) && is_power_of_two_or_zero(h))) {
        fail_usage("--size %dx%d: the sides must be powers of two here", w, h);
    }
    refuse_if(pack->square && w != h, "--size is not --square");
}

extent page_limit(const settings *s)
{
    /* Where there are runs, the machine's limit is a sprite's; the page is only to look at. */
    const cby_depth *depth = &s->machine.depths[0];
    return (extent){s->machine.runs ? MAX_PICTURE_SIDE
                                    : (uint16_t)min_u32(depth->max_width, MAX_PICTURE_SIDE),
                    s->machine.runs ? MAX_PICTURE_SIDE
                                    : (uint16_t)min_u32(depth->max_height, MAX_PICTURE_SIDE)};
}

static void settle_pages(const bake_options *o, settings *s)
{
    refuse_if(o->size.w != 0 && o->max_size.w != 0, "give --size or --max-size, not both");
    s->fixed_size = o->size.w != 0;
    const extent limit = page_limit(s);
    const extent asked = s->fixed_size ? o->size : o->max_size;
    if (s->fixed_size && (asked.w > limit.w || asked.h > limit.h)) {
        fail_usage("--size %dx%d: a page is at most %dx%d here", asked.w, asked.h, limit.w,
                   limit.h);
    }
    cby_surface least;
    must(cby_machine_surface(&s->machine, 0, 1, 1, &least), "size a page");

    cby_pack_config *pack = &s->pack;
    pack->max_width = asked.w == 0 ? limit.w : (uint16_t)min_u32(asked.w, limit.w);
    pack->max_height = asked.h == 0 ? limit.h : (uint16_t)min_u32(asked.h, limit.h);
    pack->multiple_x = largest(least.width, (uint16_t)(1U << s->levels), 1);
    pack->multiple_y = largest(least.height, (uint16_t)(1U << s->levels), 1);
    pack->power_of_two = o->power_of_two || s->machine.power_of_two;
    pack->square = o->square;
    pack->max_pages = largest((uint16_t)o->pages, 1, 1);
    if (s->fixed_size) {
        check_fixed_size(pack);
    } else if (pack->max_width < pack->multiple_x || pack->max_height < pack->multiple_y) {
        fail_usage("--max-size %dx%d: a page is at least %dx%d here", asked.w, asked.h,
                   pack->multiple_x, pack->multiple_y);
    }
}

void settle_packing(const bake_options *o, settings *s)
{
    settle_method(o, s);
    settle_cells(o, s);
    settle_pages(o, s);
}
