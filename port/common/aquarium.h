/* The scene that the console ports draw: creatures that swim to and fro, each in its own lane. */
#ifndef PORT_AQUARIUM_H
#define PORT_AQUARIUM_H

#include "cubby.h"

enum {
    KINDS = 8,
    POSES = 16,
    SWIMMERS = 12,
    LOG_FRAME = 360 /* when a port logs its counters */
};

/* Five bits a channel, red lowest. */
#define WATER (2 | 8 << 5 | 15 << 10)

typedef struct {
    uint16_t x, y;
    uint8_t flip;
} swimmer_place;

/* They come in one a frame, so that no frame has to upload them all. */
static inline unsigned swimmers_in(uint32_t frame)
{
    return frame < SWIMMERS ? frame + 1 : SWIMMERS;
}

/* Which image a swimmer shows. Each pose lasts six frames, and they change in turn. */
static inline unsigned swimmer_image(unsigned swimmer, uint32_t frame)
{
    return swimmer % KINDS * POSES + ((frame + swimmer) / 6 + swimmer * 5) % POSES;
}

/* Where it is, if its corner may go from 0 to `right` and to `bottom`. */
static inline swimmer_place swimmer_at(unsigned swimmer, uint32_t frame, unsigned right,
                                       unsigned bottom)
{
    const unsigned along = (swimmer * 149 + frame * (1 + swimmer % 2)) % (2 * right);
    const int returning = along >= right;
    return (swimmer_place){.x = (uint16_t)(returning ? 2 * right - along : along),
                           .y = (uint16_t)(swimmer * bottom / (SWIMMERS - 1)),
                           .flip = returning ? CBY_FLIP_X : 0};
}

#endif
