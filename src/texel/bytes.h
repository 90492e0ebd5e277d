/* Copying bytes with stores no narrower than the memory allows. */
#ifndef CUBBY_TEXEL_BYTES_H
#define CUBBY_TEXEL_BYTES_H

#include "cubby/types.h"

/* The caller's texels may have been declared with any type. */
#ifdef __GNUC__
#define TEXEL_MAY_ALIAS __attribute__((may_alias))
#else
#define TEXEL_MAY_ALIAS
#endif
typedef uint16_t TEXEL_MAY_ALIAS texel_half;
typedef uint32_t TEXEL_MAY_ALIAS texel_word;

typedef union {
    uint32_t word;
    uint16_t half;
    uint8_t bytes[4];
} texel_unit;

/* `count` runs of `length` bytes. Neither is 0. */
typedef struct {
    size_t length, count;
    size_t to_step, from_step; /* from the start of one run to that of the next */
    uint8_t store_size;
} byte_runs;

void cby__copy_runs(uint8_t *to, const uint8_t *from, const byte_runs *runs);

#endif
