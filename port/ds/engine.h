/* The DS's 3D engine, set up to draw textured quads at whole pixels. */
#ifndef PORT_DS_ENGINE_H
#define PORT_DS_ENGINE_H

#include "runtime.h"

#define TEXTURE_MEMORY 0x06800000 /* bank A, while the CPU has it */
#define PALETTE_MEMORY 0x06880000 /* bank E, likewise */

enum { SCREEN_WIDTH = 256, SCREEN_HEIGHT = 192 };

void engine_start(uint16_t backdrop);

/* Waits for the vertical blank, and lends the two banks to the CPU. The engine reads them again
 * 22 lines later, so hand them back by then. */
void engine_open_banks(void);
void engine_close_banks(void);

void engine_begin(uint32_t texture, uint32_t palette);

/* `corners` go clockwise from the top left. Each quad lies in front of the last. */
void engine_quad(cby_rect on_screen, const uint32_t corners[4]);

void engine_end(void);

#endif
