#include "paths.h"

#include "heap.h"

#include <string.h>
#include <strings.h>

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

const char *path_folder(const char *path)
{
    return text_of("%.*s", (int)(path_base(path) - path), path);
}

const char *path_join(const char *folder, const char *name)
{
    return text_of("%s%s%s", folder, *path_base(folder) == '\0' ? "" : "/", name);
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path_base(path), '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}
