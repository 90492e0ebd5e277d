#include "testing.h"

#include <stdio.h>
#include <unistd.h>

void *odd_arena(size_t size)
{
    /* A chain through all arenas keeps them reachable, so that tests need not free them. */
    static void *newest;
    void **block = malloc(sizeof(void *) + 1 + size);
    if (block == NULL) {
        abort();
    }
    *block = newest;
    newest = block;
    return memset((uint8_t *)(block + 1) + 1, 0xA5, size);
}

const char *data_path_or_skip(const char *name)
{
    static char path[4096];
    const char *root = getenv("CUBBY_DATA");
    snprintf(path, sizeof path, "%s/%s", root != NULL ? root : ".", name);
    if (access(path, R_OK) != 0) {
        print_message("skipped: no %s under $CUBBY_DATA\n", name);
        skip();
    }
    return path;
}
