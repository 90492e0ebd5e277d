/* The files of one run: gathered in memory, then written all or not at all. */
#ifndef HOST_OUTPUTS_H
#define HOST_OUTPUTS_H

#include "buffer.h"

typedef struct output output;

/* A zeroed set is empty. */
typedef struct {
    output *files;
    size_t count;
} outputs;

void outputs_add(outputs *set, const char *path, buffer content);

/* Fails if one of the set would overwrite the file at `input`. */
void outputs_spare(const outputs *set, const char *input);

/* Fails, with every earlier file as it was, if any cannot be written. */
void outputs_write(outputs *set);

#endif
