/* A picture is a linear cby_surface on the heap: RGBA8888, or INDEX8 with a palette. */
#ifndef HOST_PICTURE_H
#define HOST_PICTURE_H

#include "cubby.h"

#include <stdbool.h>

typedef cby_surface picture;

enum { MAX_COLORS = 256, MAX_PICTURE_SIDE = 16384 };

/* Zeroed. With no palette it is RGBA8888. */
picture picture_new(uint16_t w, uint16_t h, const cby_color *palette, uint16_t palette_count);

/* A copy of a part. */
picture picture_part(const picture *whole, cby_rect rect);

/* Any image as RGBA8888. */
picture picture_in_color(const cby_image *image);

/* Releases a picture's texels and makes it another. */
void picture_replace(picture *old, picture with);

/* Paints all of a picture at (x, y). `config` may be null. */
void picture_paint(const cby_surface *onto, uint16_t x, uint16_t y, const picture *from,
                   const cby_blit_config *config);

/* For library calls that the tool's own checks should have made safe. */
void must(cby_status status, const char *doing);

static inline bool is_indexed(const picture *p)
{
    return p->palette != NULL;
}

static inline size_t texel_count(const picture *p)
{
    return (size_t)p->width * p->height;
}

/* `i` counts texels in reading order. */
static inline cby_color color_at(const picture *p, size_t i)
{
    return is_indexed(p) ? p->palette[((const uint8_t *)p->texels)[i]]
                         : ((const cby_color *)p->texels)[i];
}

#endif
