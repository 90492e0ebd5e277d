#include "outputs.h"

#include "heap.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each file is first written in full as a draft beside its place. Then each old file is set aside
 * and the draft takes its name. Until the last has done so, every step can be undone. */
struct output {
    const char *path;  /* as the user spelt it */
    const char *place; /* after symbolic links */
    const char *draft, *aside;
    buffer content;
    struct stat old;
    bool has_old, drafted, set_aside, placed;
};

static const char *after_links(const char *path)
{
    char *real = realpath(path, NULL);
    const char *place = text_of("%s", real == NULL ? path : real);
    free(real);
    return place;
}

void outputs_add(outputs *set, const char *path, buffer content)
{
    output file = {.path = path, .place = after_links(path), .content = content};
    const char *stem =
        text_of("%s.cubby-%ld-%zu", path_folder(file.place), (long)getpid(), set->count);
    file.draft = text_of("%s.new", stem);
    file.aside = text_of("%s.old", stem);
    file.has_old = stat(path, &file.old) == 0;
    if (file.has_old && !S_ISREG(file.old.st_mode)) {
        fail("%s: cannot write: it exists and is not a plain file", path);
    }
    set->files = with_room(set->files, set->count + 1, sizeof file);
    set->files[set->count++] = file;
}

void outputs_spare(const outputs *set, const char *input)
{
    struct stat status;
    if (stat(input, &status) != 0) {
        return;
    }
    for (size_t i = 0; i < set->count; i++) {
        if (set->files[i].has_old && same_file(&set->files[i].old, &status)) {
            fail("%s: would overwrite the input %s; choose another -o", set->files[i].path, input);
        }
    }
}

static bool write_draft(output *file)
{
    FILE *stream = fopen(file->draft, "wbx");
    if (stream == NULL) {
        return false;
    }
    file->drafted = true;
    const buffer *content = &file->content;
    const bool whole =
        content->size == 0 || fwrite(content->bytes, 1, content->size, stream) == content->size;
    return fclose(stream) == 0 && whole;
}

/* Where there are hard links the name is never missing, so a parallel build may read it. */
static bool put_in_place(output *file)
{
    file->set_aside = file->has_old && (link(file->place, file->aside) == 0 ||
                                        rename(file->place, file->aside) == 0);
    file->placed = file->set_aside == file->has_old && rename(file->draft, file->place) == 0;
    return file->placed;
}

static void undo(const output *file)
{
    if (file->drafted && !file->placed) {
        remove(file->draft);
    }
    if (file->placed && !file->set_aside) {
        remove(file->place);
    }
    if (file->set_aside && rename(file->aside, file->place) == 0) {
        remove(file->aside); /* which stays if both names were links to one file */
    }
}

static void for_all_or_undo(outputs *set, bool (*step)(output *))
{
    for (size_t i = 0; i < set->count; i++) {
        if (!step(&set->files[i])) {
            const int cause = errno;
            for (size_t j = 0; j < set->count; j++) {
                undo(&set->files[j]);
            }
            fail("%s: cannot write: %s", set->files[i].path,
                 cause == ENOENT ? "its folder does not exist" : strerror(cause));
        }
    }
}

void outputs_write(outputs *set)
{
    /* Ctrl-C waits, and a file size limit becomes an error that can be undone. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);

    for_all_or_undo(set, write_draft);
    for_all_or_undo(set, put_in_place);
    for (size_t i = 0; i < set->count; i++) {
        if (set->files[i].set_aside) {
            remove(set->files[i].aside);
        }
    }
    /* Make must not find them older than their folder, which a depfile may list. */
    for (size_t i = 0; i < set->count; i++) {
        utimensat(AT_FDCWD, set->files[i].place, NULL, 0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}
