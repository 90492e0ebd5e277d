/* A handle is a record's generation above its index. A generation is odd while the record is live
 * and even while it is free, so no live handle is 0. */
#ifndef CUBBY_CORE_HANDLE_H
#define CUBBY_CORE_HANDLE_H

#include <stdbool.h>

#include "cubby/types.h"

static inline cby_handle handle_of(unsigned index, uint16_t generation)
{
    return (uint32_t)generation << 16 | index;
}

static inline bool generation_is_live(uint16_t generation)
{
    return (generation & 1U) != 0;
}

static inline bool handle_matches(cby_handle handle, uint16_t generation)
{
    return handle >> 16 == generation && generation_is_live(generation);
}

#endif
