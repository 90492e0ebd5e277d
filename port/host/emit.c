/* Which files a bake writes, and under what names. */
#include "emit.h"

#include "c_text.h"
#include "heap.h"
#include "outputs.h"
#include "png_file.h"

#include <stdio.h>
#include <string.h>

enum {
    NOTICE_REACH = 4096 /* leaves room for a licence that was put above the notice */
};

const char *page_path(const bake *b, size_t page, const char *extension)
{
    const char *suffix = page == 0 ? "" : text_of("-%zu", page);
    return text_of("%s%s.%s", b->settings.output, suffix, extension);
}

unsigned data_alignment(const bake *b)
{
    return b->settings.machine.address_align > 4 ? b->settings.machine.address_align : 4;
}

static void add_page_files(const bake *b, outputs *set, size_t number)
{
    const bool *emit = b->settings.emit;
    const baked_page *added = &b->pages[number];
    if (emit[EMIT_JSON]) {
        outputs_add(set, page_path(b, number, "json"), make_json(b, number));
    }
    if (emit[EMIT_RAW]) {
        outputs_add(set, page_path(b, number, "raw"), added->encoded);
    }
    for (unsigned level = 0; emit[EMIT_PNG] && level <= b->settings.levels; level++) {
        const char *extension = level == 0 ? "png" : text_of("mip%u.png", level);
        outputs_add(set, page_path(b, number, extension), encode_png(&added->levels[level]));
    }
}

/* `-o game` must not cost the user a game.h of their own. */
static void add_code_file(outputs *set, const char *path, buffer code)
{
    outputs_add(set, path, code);
    FILE *old = fopen(path, "rb");
    if (old == NULL) {
        return;
    }
    char start[NOTICE_REACH + 1] = {0};
    const size_t size = fread(start, 1, NOTICE_REACH, old);
    fclose(old);
    if (size > 0 && strstr(start, GENERATED_MARK) == NULL) {
        fail("%s: cubby did not write this file; delete it, or choose another -o", path);
    }
}

static void add_shared_files(const bake *b, outputs *set)
{
    const bool *emit = b->settings.emit;
    buffer stored = {0};
    if (emit[EMIT_POOL]) {
        stored = make_stored_pool(b);
        outputs_add(set, page_path(b, 0, "pool"), stored);
    }
    if (emit[EMIT_H]) {
        add_code_file(set, page_path(b, 0, "h"), make_c_header(b, stored));
    }
    if (emit[EMIT_C]) {
        add_code_file(set, page_path(b, 0, "c"), make_c_source(b, stored));
    }
    if (emit[EMIT_RAW] && b->settings.format->indexed) {
        outputs_add(set, page_path(b, 0, "pal"), b->encoded_palette);
    }
    if (emit[EMIT_D]) {
        outputs_add(set, page_path(b, 0, "d"), make_depfile(b));
    }
}

void emit_outputs(const bake *b)
{
    outputs set = {0};
    add_shared_files(b, &set);
    for (size_t i = 0; i < b->page_count; i++) {
        add_page_files(b, &set, i);
    }
    for (size_t i = 0; i < b->inputs.read.count; i++) {
        outputs_spare(&set, b->inputs.read.items[i]);
    }
    outputs_write(&set);
}
