/* Memory that lasts until the tool exits, unless it is released sooner. Running out is fatal. */
#ifndef HOST_HEAP_H
#define HOST_HEAP_H

#include "report.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed, and never null. */
void *allocate(size_t count, size_t size);

/* `memory` may be null. */
void release(void *memory);

/* Returns an array like `items`, which may be null, with room for at least `count`. */
void *with_room(void *items, size_t count, size_t size);

PRINTF_LIKE(1) char *text_of(const char *format, ...);

#endif
