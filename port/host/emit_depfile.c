/* A depfile in the grammar that Make, Ninja and CMake share. */
#include "emit.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void put_path(buffer *out, const char *path)
{
    const bool is_archive_member = strchr(path, '(') != NULL && path[strlen(path) - 1] == ')';
    for (const char *c = path; *c != '\0'; c++) {
        if (iscntrl((unsigned char)*c) || strchr("=;%*?[|\\", *c) != NULL ||
            (*c == ')' && is_archive_member)) {
            fail("%s: a depfile cannot name a path with '%c' in it; rename it", path, *c);
        }
        if (strchr(" #:$", *c) != NULL) {
            put_text(out, *c == '$' ? "$" : "\\");
        }
        put_bytes(out, c, 1);
    }
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static text_list sorted_once_each(text_list paths)
{
    text_list distinct = {0};
    qsort(paths.items, paths.count, sizeof *paths.items, by_text);
    for (size_t i = 0; i < paths.count; i++) {
        if (i == 0 || strcmp(paths.items[i - 1], paths.items[i]) != 0) {
            text_list_add(&distinct, paths.items[i]);
        }
    }
    return distinct;
}

buffer make_depfile(const bake *b)
{
    buffer out = {0};
    /* Only first pages: a build file cannot know how many more there will be. */
    for (size_t kind = 0; kind < EMIT_D; kind++) {
        if (b->settings.emit[kind]) {
            put_text(&out, "%s", out.size == 0 ? "" : " ");
            put_path(&out, page_path(b, 0, emit_names[kind]));
        }
    }
    put_text(&out, ":");
    const text_list read = sorted_once_each(b->inputs.read);
    for (size_t i = 0; i < read.count; i++) {
        put_text(&out, " \\\n  ");
        put_path(&out, read.items[i]);
    }
    put_text(&out, "\n\n");
    /* Empty rules, so that deleting an input does not stop Make. */
    for (size_t i = 0; i < read.count; i++) {
        put_path(&out, read.items[i]);
        put_text(&out, ":\n");
    }
    return out;
}
