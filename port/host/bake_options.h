/* A bake's command line as it was typed. Null and 0 stand for what was not given. */
#ifndef HOST_BAKE_OPTIONS_H
#define HOST_BAKE_OPTIONS_H

#include "options.h"

#define NOT_GIVEN UINT32_MAX

typedef struct {
    text_list paths, lists, emit;
    const char *output, *prefix, *target, *format, *layout, *method, *gutter_kind, *key;
    extent grid, size, max_size, align;
    uint32_t gutter; /* or NOT_GIVEN */
    uint32_t depth, uv_one, pages, effort, bleed, mips, downscale;
    bool power_of_two, square, rotate, trim, dedupe, premultiply, reindex, quiet;
} bake_options;

bake_options parse_bake_options(char **arguments);

#endif
