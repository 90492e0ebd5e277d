/* Each fuzz_NAME.c is one libFuzzer program. A failed CMocka assertion is a finding. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "testing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* How many lines a text has at most, with any line ends. */
static inline size_t most_lines(const uint8_t *data, size_t size)
{
    size_t count = 1;
    for (size_t at = 0; at < size; at++) {
        count += data[at] == '\n' || data[at] == '\r';
    }
    return count;
}

#endif
