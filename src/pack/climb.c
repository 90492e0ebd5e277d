#include "climb.h"

enum {
    STARTS_SAMPLED = 8,
    /* The climb freezes more after LEAST + SHARED / pieces moves without a gain, or after MOST. */
    IDLE_MOVES_LEAST = 4,
    IDLE_MOVES_SHARED = 1000,
    IDLE_MOVES_MOST = 40,
    FREEZE_PERCENT = 30,
    FEWEST_TO_FREEZE = 16
};

static void copy_wall(pack_mason *mason, pack_wall *to, const pack_wall *from)
{
    cby__outline_copy(&to->outline, &from->outline);
    for (size_t kind = 0; kind < mason->kinds; kind++) {
        to->left[kind] = from->left[kind];
    }
    to->waiting = from->waiting;
    to->loss = from->loss;
    mason->sheet->work += (mason->kinds + (uint32_t)from->outline.count) / 2 + 10;
}

/* Builds on the frozen wall. True, and noted, if the loss is at most that given. */
static bool rebuild_wall(pack_climb *climb, uint64_t most_loss)
{
    pack_mason *mason = &climb->mason;
    copy_wall(mason, &mason->wall, &climb->frozen);
    cby__mason_build(mason, 0, most_loss);
    if (mason->wall.loss > most_loss) {
        return false;
    }
    climb->loss = mason->wall.loss;
    climb->laid = (uint16_t)(climb->frozen.waiting - mason->wall.waiting);
    return true;
}

static bool build_from_start(pack_climb *climb, unsigned start, uint64_t most_loss)
{
    static const uint8_t rules[] = {GAP_RULE_LEVEL | GAP_RULE_TALL,
                                    GAP_RULE_LEVEL,
                                    GAP_RULE_PLAIN,
                                    GAP_RULE_LEFT,
                                    GAP_RULE_LEVEL | GAP_RULE_SLIVER | GAP_RULE_TALL,
                                    GAP_RULE_LEVEL | GAP_RULE_SLIVER | GAP_RULE_LOOK};
    static const uint8_t orders[CLIMB_STARTS / sizeof rules] = {
        CBY_ORDER_HEIGHT, CBY_ORDER_AREA, CBY_ORDER_PERIMETER, CBY_ORDER_WIDTH,
        CBY_ORDER_LONGER_SIDE};
    pack_mason *mason = &climb->mason;
    mason->rule = rules[start % sizeof rules];
    cby__mason_begin(mason, orders[start / sizeof rules]);
    cby__outline_copy(&mason->wall.outline, &climb->frozen.outline);
    copy_wall(mason, &climb->frozen, &mason->wall);
    return rebuild_wall(climb, most_loss);
}

void cby__climb_pass(pack_climb *climb, unsigned start)
{
    build_from_start(climb, start, UINT64_MAX);
    cby__mason_settle(&climb->mason);
}

static void take_good_start(pack_climb *climb)
{
    unsigned best = climb_random(climb, CLIMB_STARTS);
    bool standing = build_from_start(climb, best, UINT64_MAX);
    for (int i = 1;
         i < STARTS_SAMPLED && climb->mason.wall.waiting != 0 && may_work(climb->mason.sheet);
         i++) {
        const unsigned start = climb_random(climb, CLIMB_STARTS);
        standing = build_from_start(climb, start, climb->loss);
        best = standing ? start : best;
    }
    if (!standing) {
        build_from_start(climb, best, UINT64_MAX);
    }
}

static void shift_entry(stock_entry *entries, size_t from, size_t to)
{
    const stock_entry shifted = entries[from];
    for (; from > to; from--) {
        entries[from] = entries[from - 1];
    }
    for (; from < to; from++) {
        entries[from] = entries[from + 1];
    }
    entries[to] = shifted;
}

/* True if it lessened the loss. */
static bool try_move(pack_climb *climb)
{
    const pack_stock *stock = &climb->mason.stock;
    const uint64_t before = climb->loss;
    const size_t from = climb_random(climb, stock->count);
    const size_t to = climb_random(climb, stock->count);
    shift_entry(stock->entries, from, to);
    if (!rebuild_wall(climb, before)) {
        shift_entry(stock->entries, to, from);
    }
    return climb->loss < before;
}

static void freeze_more(pack_climb *climb, uint16_t pieces)
{
    pack_mason *mason = &climb->mason;
    pack_stock *stock = &mason->stock;
    copy_wall(mason, &mason->wall, &climb->frozen);
    cby__mason_build(mason, (uint16_t)(climb->frozen.waiting - pieces), UINT64_MAX);
    copy_wall(mason, &climb->frozen, &mason->wall);
    climb->laid = (uint16_t)(climb->laid - pieces);

    uint16_t live = 0;
    for (size_t i = 0; i < stock->count; i++) {
        if (is_live_entry(stock, &stock->entries[i])) {
            stock->entries[live++] = stock->entries[i];
        }
    }
    stock->count = live;
}

void cby__climb(pack_climb *climb)
{
    pack_mason *mason = &climb->mason;
    take_good_start(climb);
    uint32_t idle = 0;
    while (mason->wall.waiting != 0 && climb->loss != 0 && may_work(mason->sheet)) {
        const uint32_t patience = IDLE_MOVES_LEAST + IDLE_MOVES_SHARED / (climb->laid + 1U);
        if (idle < min_u32(patience, IDLE_MOVES_MOST)) {
            idle = try_move(climb) ? 0 : idle + 1;
        } else if (climb->laid >= FEWEST_TO_FREEZE) {
            freeze_more(climb, (uint16_t)((uint32_t)climb->laid * FREEZE_PERCENT / 100));
            idle = 0;
        } else {
            break;
        }
    }
    /* The last build may have been a move that was undone. */
    rebuild_wall(climb, UINT64_MAX);
    cby__mason_settle(mason);
}
