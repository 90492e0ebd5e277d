#include "engine.h"

#define DISPLAY_CONTROL REG32(0x04000000)
#define SCAN_LINE       REG16(0x04000006)
#define CONTROL_3D      REG16(0x04000060)
#define BANK_A          REG8(0x04000240)
#define BANK_E          REG8(0x04000244)
#define POWER           REG16(0x04000304)
#define CLEAR_COLOR     REG32(0x04000350)
#define CLEAR_DEPTH     REG16(0x04000354)
#define MATRIX_MODE     REG32(0x04000440)
#define MATRIX_IDENTITY REG32(0x04000454)
#define MATRIX_LOAD     REG32(0x04000458)
#define VERTEX_COLOR    REG32(0x04000480)
#define TEXCOORD        REG32(0x04000488)
#define VERTEX          REG32(0x0400048C)
#define POLYGON_ATTR    REG32(0x040004A4)
#define TEXIMAGE_PARAM  REG32(0x040004A8)
#define PLTT_BASE       REG32(0x040004AC)
#define BEGIN_VERTICES  REG32(0x04000500)
#define END_VERTICES    REG32(0x04000504)
#define SWAP_BUFFERS    REG32(0x04000540)
#define VIEWPORT        REG32(0x04000580)

enum {
    BANK_TO_CPU = 0x80,
    BANK_TO_ENGINE = 0x83,
    OPAQUE_BOTH_FACES = 0x1F00C0,
    QUADS = 1,
    FARTHEST = 2048,
    DEPTH_STEP = 8
};

static uint32_t depth;

void engine_start(uint16_t backdrop)
{
    /* 20.12 numbers that make a vertex's raw values count pixels from the top left. */
    static const int32_t projection[16] = {
        [0] = 131072, [5] = -174762, [10] = 4096, [12] = -4096, [13] = 4096, [15] = 4096};

    POWER = 0x820F;            /* everything on, with this engine on the top screen */
    DISPLAY_CONTROL = 0x10108; /* background 0 shows the 3D picture */
    CONTROL_3D = 1;            /* textures on */
    CLEAR_COLOR = 31U << 16 | backdrop;
    CLEAR_DEPTH = 0x7FFF;
    VIEWPORT = (SCREEN_HEIGHT - 1U) << 24 | (SCREEN_WIDTH - 1U) << 16;
    MATRIX_MODE = 0;
    for (size_t i = 0; i < COUNT_OF(projection); i++) {
        MATRIX_LOAD = (uint32_t)projection[i];
    }
    MATRIX_MODE = 2;
    MATRIX_IDENTITY = 0;
}

void engine_open_banks(void)
{
    while (SCAN_LINE == SCREEN_HEIGHT) {
    }
    while (SCAN_LINE != SCREEN_HEIGHT) {
    }
    BANK_A = BANK_TO_CPU;
    BANK_E = BANK_TO_CPU;
}

void engine_close_banks(void)
{
    BANK_A = BANK_TO_ENGINE;
    BANK_E = BANK_TO_ENGINE;
}

void engine_begin(uint32_t texture, uint32_t palette)
{
    POLYGON_ATTR = OPAQUE_BOTH_FACES;
    VERTEX_COLOR = 0x7FFF;
    TEXIMAGE_PARAM = texture;
    PLTT_BASE = palette;
    BEGIN_VERTICES = QUADS;
    depth = FARTHEST;
}

static void vertex(uint32_t x, uint32_t y, uint32_t corner)
{
    TEXCOORD = corner;
    VERTEX = y << 16 | x;
    VERTEX = depth;
}

void engine_quad(cby_rect on_screen, const uint32_t corners[4])
{
    const uint32_t right = on_screen.x + on_screen.w;
    const uint32_t bottom = on_screen.y + on_screen.h;
    vertex(on_screen.x, on_screen.y, corners[CBY_TOP_LEFT]);
    vertex(right, on_screen.y, corners[CBY_TOP_RIGHT]);
    vertex(right, bottom, corners[CBY_BOTTOM_RIGHT]);
    vertex(on_screen.x, bottom, corners[CBY_BOTTOM_LEFT]);
    depth -= DEPTH_STEP;
}

void engine_end(void)
{
    END_VERTICES = 0;
    SWAP_BUFFERS = 0;
}
