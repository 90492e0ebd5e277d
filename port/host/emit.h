/* The content of each kind of output. */
#ifndef HOST_EMIT_H
#define HOST_EMIT_H

#include "bake.h"

/* OUT.extension for the first page, then OUT-1.extension and so on. */
const char *page_path(const bake *b, size_t page, const char *extension);

/* TexturePacker's "JSON hash", for one page. */
buffer make_json(const bake *b, size_t page);

/* `stored` is the stored pool, or empty if none was asked for. */
buffer make_c_header(const bake *b, buffer stored);
buffer make_c_source(const bake *b, buffer stored);

/* The definition of the sprites' table, for whichever of those two holds it. */
void put_sprite_table(buffer *out, const bake *b);

buffer make_stored_pool(const bake *b);

/* Where a page's texels begin in that. */
size_t stored_page_offset(buffer stored, size_t page);

buffer make_depfile(const bake *b);

/* Of pages and palettes in C and in a stored pool. */
unsigned data_alignment(const bake *b);

#endif
