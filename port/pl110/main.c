/* A microcontroller with an RGB565 screen: scrolls text from a glyph cache of 4 KB.
 *
 * The font is in ROM, large and one bit deep. A miss scales a glyph down to 16 levels of coverage;
 * drawing reads those as indices into a ramp from paper to ink. Hold a key down to scroll. */
#include "board.h"
#include "text.h"

/* Written by `cubby bake`; see rules.mk. */
#include "font.h"

enum {
    PAGE_WIDTH = 128,
    PAGE_HEIGHT = 64,
    MAX_GLYPHS = 56,
    LEVELS = 16,
    MARGIN = 8,
    SCROLL_STEP = 7,
    LOG_FRAME = 40
};

typedef struct {
    uint8_t halvings;
    cby_color ink;
} style;

static const style heading = {1, {255, 200, 60, 255}};
static const style body = {2, {230, 240, 255, 255}};
static const cby_color paper = {16, 24, 48, 255};

static uint8_t arena[CBY_CACHE_SIZE(MAX_GLYPHS)];
static uint8_t coverage[PAGE_WIDTH * PAGE_HEIGHT / 2];
static const cby_surface page = {
    .texels = coverage, .width = PAGE_WIDTH, .height = PAGE_HEIGHT, .format = CBY_FORMAT_GRAY4};
static cby_cache *cache;
static cby_surface screen;

static cby_rect cached_glyph(char character, const style *style)
{
    const cby_image large = font_image((unsigned)(character - ' '));
    const uint32_t key = (uint32_t)style->halvings << 8 | (uint8_t)character;
    cby_region region;
    if (MUST(cby_cache_get(cache, key, CBY_HALVED(large.width, style->halvings),
                           CBY_HALVED(large.height, style->halvings), &region)) == CBY_NEW) {
        const cby_blit_config scaled = {.halvings = style->halvings};
        MUST(cby_blit(&page, region.rect.x, region.rect.y, &large, &scaled));
    }
    return region.rect;
}

static uint8_t mix(uint8_t from, uint8_t to, unsigned level)
{
    return (uint8_t)((from * (LEVELS - 1 - level) + to * level) / (LEVELS - 1));
}

static void make_ramp(cby_color ink, cby_color ramp[LEVELS])
{
    for (unsigned level = 0; level < LEVELS; level++) {
        ramp[level] = (cby_color){mix(paper.r, ink.r, level), mix(paper.g, ink.g, level),
                                  mix(paper.b, ink.b, level), 255};
    }
}

/* Draws the part of a line that is on the screen, and returns the line's height. */
static int draw_line(const char *line, int top)
{
    const style *style = line[0] == '#' ? &heading : &body;
    const int height = CBY_HALVED(font_image(0).height, style->halvings);
    const int first_row = top < 0 ? -top : 0;
    const int rows = (top + height > SCREEN_HEIGHT ? SCREEN_HEIGHT - top : height) - first_row;

    cby_color ramp[LEVELS];
    make_ramp(style->ink, ramp);
    cby_image inked = cby_surface_image(&page);
    inked.format = CBY_FORMAT_INDEX4;
    inked.palette = ramp;

    uint16_t x = MARGIN;
    for (line += style == &heading; *line != '\0' && rows > 0; line++) {
        const cby_rect at = cached_glyph(*line, style);
        const cby_rect visible = {at.x, (uint16_t)(at.y + first_row), at.w, (uint16_t)rows};
        cby_image glyph;
        MUST(cby_image_crop(&inked, visible, &glyph));
        MUST(cby_blit(&screen, x, (uint16_t)(top + first_row), &glyph, NULL));
        x += at.w;
    }
    return height;
}

static void draw_text(int top)
{
    uint32_t blank;
    MUST(cby_format_encode(screen.format, paper, &blank));
    MUST(cby_fill(&screen, (cby_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, blank));
    for (size_t line = 0; top < SCREEN_HEIGHT; line++) {
        top += draw_line(text[line % COUNT_OF(text)], top);
    }
}

int main(void)
{
    /* Each glyph is on the screen before the next is asked for, so none needs protecting. */
    const cby_cache_config config = {
        .pool = {.width = PAGE_WIDTH, .height = PAGE_HEIGHT, .max_items = MAX_GLYPHS},
        .frames_in_flight = CBY_EVICT_AT_ONCE};
    MUST(cby_cache_init(&cache, arena, sizeof arena, &config));
    screen = board_screen();

    for (int frame = 0;; frame++) {
        draw_text(-SCROLL_STEP * frame);
        if (frame == LOG_FRAME) {
            log_cache(cache);
            log_value("arena bytes", sizeof arena);
        }
        board_wait_for_key();
    }
}
