/* Seeded random numbers that are the same on every machine. Freestanding. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

/* A Weyl sequence through an integer mixer: any seed will do, and near seeds share nothing. */
static inline uint32_t random_next(uint32_t *seed)
{
    *seed += UINT32_C(0x9E3779B9);
    uint32_t bits = *seed;
    bits = (bits ^ (bits >> 16)) * UINT32_C(0x85EBCA6B);
    bits = (bits ^ (bits >> 13)) * UINT32_C(0xC2B2AE35);
    return bits ^ (bits >> 16);
}

/* From low to high, both included. */
static inline uint16_t random_between(uint32_t *seed, uint16_t low, uint16_t high)
{
    const uint32_t choices = (uint32_t)high - low + 1;
    return (uint16_t)(low + (((random_next(seed) >> 16) * choices) >> 16));
}

#endif
