/* What a bake was asked for: its command line, checked and turned into the library's terms. */
#ifndef HOST_SETTINGS_H
#define HOST_SETTINGS_H

#include "bake_options.h"

#include "cubby.h"

/* The outputs, in the order that a depfile names them. */
enum { EMIT_C, EMIT_H, EMIT_PNG, EMIT_JSON, EMIT_RAW, EMIT_POOL, EMIT_D, EMIT_KINDS };

/* Each is the word for --emit, and the extension. */
extern const char *const emit_names[EMIT_KINDS];

typedef struct {
    text_list paths, lists;
    extent grid;

    const char *output;
    const char *prefix; /* of C names */
    bool emit[EMIT_KINDS];
    bool quiet;

    cby_machine machine; /* with one depth: the one that was chosen */
    const cby_format *format;

    cby_pack_config pack; /* the limits are in max_width and max_height, also for a fixed size */
    bool fixed_size;
    const cby_packer *packer; /* null: the best */

    const cby_gutter_kind *gutter_kind;
    cby_color key;
    bool has_key, trim, dedupe, premultiply, reindex;
    uint8_t bleed, levels, halvings;
} settings;

settings parse_settings(char **arguments);

/* Its last step, which needs the machine and the mip levels. */
void settle_packing(const bake_options *o, settings *s);

/* The largest page that the target allows. */
extent page_limit(const settings *s);

#endif
