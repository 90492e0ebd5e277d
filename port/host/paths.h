/* Paths as text, and the files that they lead to. */
#ifndef HOST_PATHS_H
#define HOST_PATHS_H

#include <stdbool.h>
#include <sys/stat.h>

/* The part after the last slash. */
const char *path_base(const char *path);

/* The part up to and with the last slash; empty if there is none. */
const char *path_folder(const char *path);

/* `folder` may be empty, or end in a slash. */
const char *path_join(const char *folder, const char *name);

/* `extension` has its dot. Case does not matter. */
bool has_extension(const char *path, const char *extension);

bool same_file(const struct stat *a, const struct stat *b);

#endif
