/* The demo's job: a level scrolls by, and its icons stream through an atlas that holds a fifth of
 * them. It needs no C library, so port/cortex-m runs it too. */
#ifndef DEMO_STREAM_H
#define DEMO_STREAM_H

#include "cubby.h"

enum { STREAM_FRAMES = 600, STREAM_ON_SCREEN = 10 };

typedef struct {
    cby_atlas *atlas;
    const cby_surface *page;
    size_t arena_size;
    uint32_t checksum; /* of every place and UV given out, and of the page after each frame */
} stream;

/* There is one arena, so a second stream replaces the first. */
cby_status stream_begin(stream *job);

/* The key of one of the icons that a frame shows. */
uint32_t stream_key(uint32_t frame, uint32_t icon);

/* Asks for a frame's icons. */
cby_status stream_frame(stream *job, uint32_t frame);

#endif
