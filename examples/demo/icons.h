/* The demo's images. They are drawn by code, as a game would unpack them or a font rasterise them.
 */
#ifndef DEMO_ICONS_H
#define DEMO_ICONS_H

#include "cubby.h"

enum { ICON_COUNT = 192, ICON_COLORS = 16 };

/* Index 0 is clear. */
extern const cby_color icon_palette[ICON_COLORS];

const char *icon_name(uint32_t key);

/* Draws the icon for a key below ICON_COUNT. Its texels last until the next call. */
cby_image icon_draw(uint32_t key);

#endif
