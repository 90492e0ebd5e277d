/* Bytes that grow at the end. A zeroed buffer is empty. */
#ifndef HOST_BUFFER_H
#define HOST_BUFFER_H

#include "report.h"

#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t size;
} buffer;

void put_bytes(buffer *out, const void *bytes, size_t size);
void put_zeros(buffer *out, size_t count);
PRINTF_LIKE(2) void put_text(buffer *out, const char *format, ...);

/* What has been put so far, with a terminator. */
const char *buffer_text(buffer *text);

/* A whole file. Fails, naming it, if it cannot be read. */
buffer read_file(const char *path);

#endif
