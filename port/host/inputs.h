/* Finding the PNGs that a bake was given, and naming them. */
#ifndef HOST_INPUTS_H
#define HOST_INPUTS_H

#include "options.h"

typedef struct {
    const char *path;
    const char *name; /* UTF-8 */
} input_file;

typedef struct {
    input_file *files; /* by name, whatever order they came in */
    size_t count;
    text_list read; /* every image, list and folder that the result depends on */
} inputs;

/* `output` is the bake's -o, whose pages are left out. Fails if a path is missing, or nothing is
 * found. */
inputs find_inputs(text_list paths, text_list lists, const char *output);

#endif
