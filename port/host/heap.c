#include "heap.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Precedes each allocation. The ring keeps them all reachable, so a leak checker reports only what
 * was really lost. */
typedef struct block {
    struct block *previous, *next;
    uint64_t size;
} block;

static block ring = {&ring, &ring, 0};

void *allocate(size_t count, size_t size)
{
    const size_t most = (SIZE_MAX - sizeof(block)) / (size + (size == 0));
    block *made = count > most ? NULL : calloc(1, sizeof(block) + count * size);
    if (made == NULL) {
        fail("out of memory, asking for %zu x %zu bytes", count, size);
    }
    *made = (block){&ring, ring.next, count * size};
    ring.next->previous = made;
    ring.next = made;
    return made + 1;
}

void release(void *memory)
{
    if (memory != NULL) {
        block *gone = (block *)memory - 1;
        gone->previous->next = gone->next;
        gone->next->previous = gone->previous;
        free(gone);
    }
}

void *with_room(void *items, size_t count, size_t size)
{
    if (items == NULL) {
        return allocate(count, size);
    }
    const size_t held = (size_t)((block *)items)[-1].size;
    if (count * size <= held) {
        return items;
    }
    void *larger = memcpy(allocate(count, 2 * size), items, held);
    release(items);
    return larger;
}

char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
