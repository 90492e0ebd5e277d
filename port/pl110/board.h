/* A Versatile board: an RGB565 screen on the PL110 controller, and a serial port. */
#ifndef PORT_PL110_BOARD_H
#define PORT_PL110_BOARD_H

#include "runtime.h"

#define FRAME_BUFFER 0x00200000

#define LCD_WIDTH    REG32(0x10120000)
#define LCD_HEIGHT   REG32(0x10120004)
#define LCD_ADDRESS  REG32(0x10120010)
#define LCD_CONTROL  REG32(0x10120018)
#define SERIAL_DATA  REG32(0x101F1000)
#define SERIAL_FLAGS REG32(0x101F1018)

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 240, LCD_ON_IN_RGB565 = 0x929, NOTHING_RECEIVED = 0x10 };

static inline cby_surface board_screen(void)
{
    LCD_WIDTH = (SCREEN_WIDTH / 16 - 1) << 2;
    LCD_HEIGHT = SCREEN_HEIGHT - 1;
    LCD_ADDRESS = FRAME_BUFFER;
    LCD_CONTROL = LCD_ON_IN_RGB565;
    return (cby_surface){.texels = at_address(FRAME_BUFFER),
                         .width = SCREEN_WIDTH,
                         .height = SCREEN_HEIGHT,
                         .format = CBY_FORMAT_RGB565};
}

/* Prints a prompt, and waits for a key. */
static inline void board_wait_for_key(void)
{
    SERIAL_DATA = '>';
    while (SERIAL_FLAGS & NOTHING_RECEIVED) {
    }
    (void)SERIAL_DATA;
}

#endif
