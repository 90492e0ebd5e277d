#include "buffer.h"

#include "heap.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Where the next `size` bytes go. A terminator fits after them. */
static char *room(buffer *out, size_t size)
{
    out->bytes = with_room(out->bytes, out->size + size + 1, 1);
    return (char *)out->bytes + out->size;
}

void put_bytes(buffer *out, const void *bytes, size_t size)
{
    if (size > 0) {
        memcpy(room(out, size), bytes, size);
        out->size += size;
    }
}

void put_zeros(buffer *out, size_t count)
{
    memset(room(out, count), 0, count);
    out->size += count;
}

void put_text(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    va_start(arguments, format);
    vsnprintf(room(out, size), size + 1, format, arguments);
    va_end(arguments);
    out->size += size;
}

const char *buffer_text(buffer *text)
{
    *room(text, 0) = '\0';
    return (const char *)text->bytes;
}

buffer read_file(const char *path)
{
    enum { CHUNK = 1 << 16, LIMIT = 1 << 30 };
    FILE *file = fopen(path, "rb");
    buffer whole = {0};
    while (file != NULL && !feof(file) && !ferror(file) && whole.size <= LIMIT) {
        char *end = room(&whole, CHUNK);
        whole.size += fread(end, 1, CHUNK, file);
    }
    if (file == NULL || ferror(file)) {
        fail("%s: %s", path, strerror(errno));
    }
    if (whole.size > LIMIT) {
        fail("%s: larger than the limit of 1 GB", path);
    }
    fclose(file);
    return whole;
}
