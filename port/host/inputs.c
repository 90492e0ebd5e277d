#include "inputs.h"

#include "heap.h"
#include "list.h"
#include "names.h"
#include "paths.h"
#include "png_file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

typedef struct folder {
    const char *path;
    const char *name; /* what the names of its sprites begin with */
    struct stat status;
    const struct folder *parent;
    struct folder *next; /* that is still to be scanned */
} folder;

typedef struct {
    inputs found;
    folder *waiting;
    const char *output;
} search;

static void add_file(search *s, const char *path, const char *name)
{
    const size_t length = strlen(name) - (has_extension(name, ".png") ? strlen(".png") : 0);
    if (length == 0) {
        fail("%s: the sprite would have no name", path);
    }
    inputs *found = &s->found;
    found->files = with_room(found->files, found->count + 1, sizeof *found->files);
    found->files[found->count++] =
        (input_file){path, name_as_utf8(text_of("%.*s", (int)length, name))};
    text_list_add(&found->read, path);
}

static void add_folder(search *s, folder found)
{
    for (const folder *above = found.parent; above != NULL; above = above->parent) {
        if (same_file(&above->status, &found.status)) {
            return; /* a link back up the tree */
        }
    }
    found.next = s->waiting;
    s->waiting = memcpy(allocate(1, sizeof found), &found, sizeof found);
    text_list_add(&s->found.read, found.path);
}

static void add_folder_entry(search *s, const folder *parent, const char *entry)
{
    const char *path = path_join(parent->path, entry);
    const char *name = path_join(parent->name, entry);
    const bool is_png = has_extension(entry, ".png");
    struct stat status;
    if (stat(path, &status) != 0) {
        if (is_png || errno != ENOENT) {
            fail("%s: %s", path, strerror(errno));
        }
    } else if (S_ISDIR(status.st_mode)) {
        add_folder(s, (folder){path, name, status, parent, NULL});
    } else if (is_png && S_ISREG(status.st_mode) && !is_own_png(path)) {
        add_file(s, path, name);
    }
}

static void scan_folder(search *s, const folder *scanned)
{
    struct dirent **entries = NULL;
    const int count = scandir(scanned->path, &entries, NULL, NULL);
    if (count < 0) {
        fail("%s: %s", scanned->path, strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.') {
            add_folder_entry(s, scanned, entries[i]->d_name);
        }
        free(entries[i]);
    }
    free(entries);
}

/* A shell's *.png names these too, from the second run on. */
static bool is_page_of(const char *output, const char *path)
{
    const size_t length = strlen(path_base(output));
    struct stat here;
    struct stat there;
    return strncmp(path_base(path), path_base(output), length) == 0 &&
           strchr(".-", path_base(path)[length]) != NULL && is_own_png(path) &&
           stat(path_join(path_folder(path), "."), &here) == 0 &&
           stat(path_join(path_folder(output), "."), &there) == 0 && same_file(&here, &there);
}

/* With no `name`, a file goes by its own, and a folder adds nothing to its sprites'. */
static bool add_path(search *s, const char *path, const char *name)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    if (S_ISDIR(status.st_mode)) {
        add_folder(s, (folder){path, name == NULL ? "" : name, status, NULL, NULL});
    } else if (!is_page_of(s->output, path)) {
        add_file(s, path, name == NULL ? path_base(path) : name);
    }
    return true;
}

/* A list's folder counts as the input folder. What lies outside it gets no name here. */
static const char *name_in_list(const char *entry)
{
    buffer name = {0};
    for (const char *part = entry; *part != '\0'; part += strspn(part, "/")) {
        const int length = (int)strcspn(part, "/");
        if (length == 0 || (length == 2 && memcmp(part, "..", 2) == 0)) {
            return NULL;
        }
        if (length != 1 || *part != '.') {
            put_text(&name, "%s%.*s", name.size == 0 ? "" : "/", length, part);
        }
        part += length;
    }
    return buffer_text(&name);
}

static void add_list(search *s, const char *list_path)
{
    const buffer text = read_file(list_path);
    path_list list;
    text_error error;
    if (!list_parse((const char *)text.bytes, text.size, &list, &error)) {
        fail("%s:%zu: %s", list_path, error.line, error.cause);
    }
    for (size_t i = 0; i < list.count; i++) {
        const span written = list.entries[i].path;
        const char *entry = text_of("%.*s", (int)span_length(written), written.at);
        const char *path = entry[0] == '/' ? entry : path_join(path_folder(list_path), entry);
        if (!add_path(s, path, name_in_list(entry))) {
            fail("%s:%zu: %s: %s", list_path, list.entries[i].line, path, strerror(errno));
        }
    }
    free(list.entries);
    text_list_add(&s->found.read, list_path);
}

static int by_name_then_path(const void *a, const void *b)
{
    const input_file *first = a;
    const input_file *second = b;
    const int order = name_compare(first->name, second->name);
    return order != 0 ? order : strcmp(first->path, second->path);
}

static bool is_given_twice(const input_file *a, const input_file *b)
{
    struct stat first;
    struct stat second;
    return strcmp(a->name, b->name) == 0 && stat(a->path, &first) == 0 &&
           stat(b->path, &second) == 0 && same_file(&first, &second);
}

static void sort_and_drop_repeats(inputs *found)
{
    qsort(found->files, found->count, sizeof *found->files, by_name_then_path);
    size_t kept = 1;
    for (size_t i = 1; i < found->count; i++) {
        if (!is_given_twice(&found->files[kept - 1], &found->files[i])) {
            found->files[kept++] = found->files[i];
        }
    }
    found->count = kept;
}

inputs find_inputs(text_list paths, text_list lists, const char *output)
{
    search s = {.output = output};
    for (size_t i = 0; i < paths.count; i++) {
        if (!add_path(&s, paths.items[i], NULL)) {
            fail("%s: %s", paths.items[i], strerror(errno));
        }
    }
    for (size_t i = 0; i < lists.count; i++) {
        add_list(&s, lists.items[i]);
    }
    while (s.waiting != NULL) {
        const folder *next = s.waiting;
        s.waiting = next->next;
        scan_folder(&s, next);
    }
    if (s.found.count == 0) {
        fail("%s: no PNG files to bake", paths.count > 0 ? paths.items[0] : lists.items[0]);
    }
    sort_and_drop_repeats(&s.found);
    return s.found;
}
