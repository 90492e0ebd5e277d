/* An icon is a stack of shapes on a grid of 32 x 32, so that it can be drawn at any size. */
#include "icons.h"

#include <stdbool.h>

/* Indices into the palette. A hue is followed by its light and its dark shade. */
enum {
    CLEAR,
    INK,
    WHITE,
    WOOD,
    RED,
    GOLD = RED + 3,
    GREEN = GOLD + 3,
    BLUE = GREEN + 3,
    ANY_HUE = BLUE + 3, /* the key chooses */
    LIGHTER = 1,
    DARKER = 2
};

const cby_color icon_palette[ICON_COLORS] = {
    {0, 0, 0, 0},         {24, 20, 37, 255},    {250, 244, 232, 255}, {160, 102, 66, 255},
    {228, 66, 84, 255},   {255, 138, 134, 255}, {160, 40, 76, 255},   {250, 186, 58, 255},
    {255, 232, 128, 255}, {214, 124, 44, 255},  {76, 184, 92, 255},   {164, 226, 110, 255},
    {36, 122, 88, 255},   {64, 148, 236, 255},  {138, 214, 255, 255}, {56, 88, 184, 255}};

enum {
    NONE,
    BOX,
    OVAL,
    DOME,
    DIAMOND,
    PEAK,   /* a triangle that points up */
    FUNNEL, /* down */
    ARROW   /* right */
};

enum {
    GRID = 32,
    MAX_SIDE = 32,
    MAX_SHAPES = 6,
    UNIT = 256 /* from a shape's centre to its edge */
};

typedef struct {
    uint8_t form, color;
    uint8_t left, top, right, bottom;
} shape;

typedef struct {
    char name[9];
    uint8_t w, h;             /* at its largest */
    shape shapes[MAX_SHAPES]; /* front to back */
} design;

/* clang-format off */
static const design designs[] = {
    {"fish", 32, 19, {{OVAL, INK, 25, 12, 28, 17}, {OVAL, WHITE, 22, 9, 28, 19},
                      {OVAL, ANY_HUE, 7, 4, 32, 30}, {ARROW, ANY_HUE, 0, 2, 14, 32},
                      {PEAK, ANY_HUE, 10, 0, 22, 12}}},
    {"fir", 21, 32, {{PEAK, GREEN, 6, 0, 26, 12}, {PEAK, GREEN, 3, 4, 29, 20},
                     {PEAK, GREEN, 0, 10, 32, 28}, {BOX, WOOD, 13, 26, 19, 32}}},
    {"heart", 21, 19, {{OVAL, WHITE, 5, 5, 10, 10}, {OVAL, RED, 0, 0, 18, 19},
                       {OVAL, RED, 14, 0, 32, 19}, {FUNNEL, RED, 1, 14, 31, 32}}},
    {"potion", 19, 27, {{OVAL, WHITE, 7, 16, 12, 20}, {OVAL, ANY_HUE, 0, 11, 32, 32},
                        {BOX, WHITE, 11, 6, 21, 14}, {BOX, WHITE, 8, 4, 24, 7},
                        {BOX, WOOD, 11, 0, 21, 4}}},
    {"mushroom", 23, 22, {{OVAL, WHITE, 6, 7, 12, 13}, {OVAL, WHITE, 15, 3, 20, 8},
                          {OVAL, WHITE, 21, 10, 27, 16}, {DOME, ANY_HUE, 0, 0, 32, 19},
                          {OVAL, WHITE, 10, 12, 22, 34}}},
    {"gem", 17, 23, {{DIAMOND, WHITE, 9, 9, 16, 16}, {DIAMOND, ANY_HUE, 0, 0, 32, 32}}},
    {"house", 29, 28, {{BOX, WOOD, 8, 22, 14, 32}, {BOX, BLUE, 18, 20, 25, 27},
                       {PEAK, ANY_HUE, 0, 0, 32, 16}, {BOX, WHITE, 4, 16, 28, 32},
                       {BOX, WOOD, 22, 3, 26, 14}}},
    {"coin", 16, 16, {{BOX, WOOD, 14, 9, 18, 23}, {OVAL, GOLD, 0, 0, 32, 32}}},
    {"rocket", 19, 32, {{OVAL, BLUE, 11, 11, 21, 17}, {DOME, ANY_HUE, 8, 0, 24, 8},
                        {BOX, WHITE, 8, 8, 24, 24}, {DOME, ANY_HUE, 0, 16, 32, 26},
                        {FUNNEL, GOLD, 9, 26, 23, 33}}},
    {"slime", 24, 17, {{OVAL, INK, 9, 14, 13, 23}, {OVAL, INK, 20, 14, 24, 23},
                       {DOME, ANY_HUE, 0, 0, 32, 32}}},
    {"tree", 27, 30, {{OVAL, RED, 8, 12, 12, 16}, {OVAL, RED, 19, 6, 23, 10},
                      {OVAL, GREEN, 0, 8, 19, 24}, {OVAL, GREEN, 13, 8, 32, 24},
                      {OVAL, GREEN, 5, 0, 27, 18}, {BOX, WOOD, 13, 20, 19, 32}}},
    {"saucer", 32, 17, {{OVAL, WHITE, 5, 20, 8, 25}, {OVAL, WHITE, 14, 22, 18, 27},
                        {OVAL, WHITE, 24, 20, 27, 25}, {OVAL, ANY_HUE, 0, 13, 32, 32},
                        {DOME, BLUE, 8, 0, 24, 17}}}};
/* clang-format on */

enum { DESIGNS = sizeof designs / sizeof designs[0] };

/* (u, v) runs from -UNIT to UNIT across the shape. */
static bool covers(uint8_t form, int32_t u, int32_t v)
{
    const int32_t across = u < 0 ? -u : u;
    const int32_t down = v < 0 ? -v : v;
    if (across > UNIT || down > UNIT) {
        return false;
    }
    switch (form) {
    case OVAL:
        return u * u + v * v <= UNIT * UNIT;
    case DOME:
        return u * u + (v - UNIT) * (v - UNIT) / 4 <= UNIT * UNIT;
    case DIAMOND:
        return across + down <= UNIT * 9 / 8;
    case PEAK:
        return 2 * across <= UNIT * 9 / 8 + v;
    case FUNNEL:
        return 2 * across <= UNIT * 9 / 8 - v;
    case ARROW:
        return 2 * down <= UNIT - u;
    default:
        return true;
    }
}

/* The light comes from the top left. */
static uint8_t shade(uint8_t color, int32_t u, int32_t v)
{
    const int32_t from_light = (u + UNIT / 3) * (u + UNIT / 3) + (v + UNIT / 3) * (v + UNIT / 3);
    if (color < RED) {
        return color;
    }
    if (from_light < UNIT * UNIT / 5) {
        return (uint8_t)(color + LIGHTER);
    }
    return (uint8_t)(from_light > UNIT * UNIT * 5 / 4 ? color + DARKER : color);
}

/* Where a texel's centre lies in a shape. The outermost texels are left for the outline. */
static int32_t position(int32_t texel, int32_t side, int32_t from, int32_t to)
{
    const int32_t inner = side - 2;
    return ((2 * texel - 1) * GRID - (from + to) * inner) * UNIT / ((to - from) * inner);
}

static uint8_t color_at(const design *icon, uint8_t hue, const cby_image *image, int x, int y)
{
    if (x < 1 || y < 1 || x > image->width - 2 || y > image->height - 2) {
        return CLEAR;
    }
    for (int i = 0; i < MAX_SHAPES && icon->shapes[i].form != NONE; i++) {
        const shape *part = &icon->shapes[i];
        const int32_t u = position(x, image->width, part->left, part->right);
        const int32_t v = position(y, image->height, part->top, part->bottom);
        if (covers(part->form, u, v)) {
            return shade(part->color == ANY_HUE ? hue : part->color, u, v);
        }
    }
    return CLEAR;
}

static uint8_t outlined_color_at(const design *icon, uint8_t hue, const cby_image *image, int x,
                                 int y)
{
    const uint8_t color = color_at(icon, hue, image, x, y);
    if (color != CLEAR) {
        return color;
    }
    const int around = color_at(icon, hue, image, x - 1, y) | color_at(icon, hue, image, x + 1, y) |
                       color_at(icon, hue, image, x, y - 1) | color_at(icon, hue, image, x, y + 1);
    return around != CLEAR ? INK : CLEAR;
}

const char *icon_name(uint32_t key)
{
    return designs[key % DESIGNS].name;
}

cby_image icon_draw(uint32_t key)
{
    static uint8_t texels[MAX_SIDE * MAX_SIDE];
    const design *icon = &designs[key % DESIGNS];
    const uint32_t variant = key / DESIGNS;
    const uint8_t hue = (uint8_t)(RED + (key + variant) % 4 * 3);
    const uint32_t sixteenths = 16 - (key * 3 + variant * 5) % 8;
    const cby_image image = {.texels = texels,
                             .width = (uint16_t)(icon->w * sixteenths / 16),
                             .height = (uint16_t)(icon->h * sixteenths / 16),
                             .format = CBY_FORMAT_INDEX8};
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            texels[y * image.width + x] = outlined_color_at(icon, hue, &image, x, y);
        }
    }
    return image;
}
