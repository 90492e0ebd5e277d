#include "gap.h"

/* How many entries one choice looks at, so that its cost does not grow with their number. */
enum { CHAIN_REACH = 48, FIT_REACH = 8 };

typedef struct {
    pack_stock *stock;
    const pack_gap *gap;
    unsigned rule;
    pack_shape sliver; /* a strip thinner than this is wasted; 0 where the rule does not care */
} gap_choice;

static bool is_sliver(uint32_t strip, uint16_t least)
{
    return strip != 0 && strip < least;
}

static bool leaves_sliver(const gap_choice *choice, const stock_entry *entry)
{
    return is_sliver((uint32_t)choice->gap->w - entry->size[BY_WIDTH], choice->sliver.w) ||
           is_sliver((uint32_t)choice->stock->headroom - entry->size[BY_HEIGHT], choice->sliver.h);
}

static uint16_t best_spanning(const gap_choice *choice, uint16_t first_height)
{
    pack_stock *stock = choice->stock;
    const pack_gap *gap = choice->gap;
    const uint32_t lowest = choice->rule & GAP_RULE_TALL ? first_height - first_height / 4U : 0;
    uint16_t best = NO_STOCK;
    int best_merit = -1;
    uint16_t at = first_of_size(stock, BY_WIDTH, gap->w);
    for (int reach = CHAIN_REACH; at != NO_STOCK && reach > 0; reach--) {
        stock_entry *entry = &stock->entries[at];
        const uint16_t h = entry->size[BY_HEIGHT];
        const int level = (h == gap->left) + (h == gap->right) + (h == stock->headroom);
        const int merit =
            level + (is_sliver((uint32_t)stock->headroom - h, choice->sliver.h) ? 0 : 4);
        if (merit > best_merit && (h >= lowest || level != 0)) {
            best = at;
            best_merit = merit;
        }
        at = next_of_size(stock, BY_WIDTH, entry);
        stock->work += 2;
    }
    return best;
}

static uint16_t first_level(const gap_choice *choice)
{
    pack_stock *stock = choice->stock;
    const pack_gap *gap = choice->gap;
    uint16_t at = first_of_size(stock, BY_HEIGHT, gap->left > gap->right ? gap->left : gap->right);
    for (int reach = CHAIN_REACH; at != NO_STOCK && reach > 0; reach--) {
        stock_entry *entry = &stock->entries[at];
        if (entry->size[BY_WIDTH] <= gap->w && !leaves_sliver(choice, entry)) {
            return at;
        }
        at = next_of_size(stock, BY_HEIGHT, entry);
    }
    return NO_STOCK;
}

static bool leaves_useful_width(const gap_choice *choice, const stock_entry *entry)
{
    const uint16_t rest = (uint16_t)(choice->gap->w - entry->size[BY_WIDTH]);
    return rest == 0 || rest / 2 >= entry->size[BY_WIDTH] ||
           first_of_size(choice->stock, BY_WIDTH, rest) != NO_STOCK;
}

/* The first entry that the rule has nothing against, or else the least bad. */
static uint16_t first_agreeable(const gap_choice *choice, uint16_t first)
{
    pack_stock *stock = choice->stock;
    const uint16_t widest = (uint16_t)(choice->gap->w - choice->sliver.w);
    uint16_t fallback = NO_STOCK;
    uint16_t at = first;
    for (int reach = FIT_REACH; at != NO_STOCK && reach > 0; reach--) {
        if (!leaves_sliver(choice, &stock->entries[at])) {
            if (!(choice->rule & GAP_RULE_LOOK) ||
                leaves_useful_width(choice, &stock->entries[at])) {
                return at;
            }
            fallback = at < fallback ? at : fallback;
        }
        at = cby__stock_first_fit(stock, at + 1U, widest);
    }
    return fallback != NO_STOCK ? fallback : first;
}

uint16_t cby__choose_for_gap(pack_stock *stock, const pack_gap *gap, unsigned rule)
{
    const uint16_t first = cby__stock_first_fit(stock, 0, gap->w);
    if (first == NO_STOCK) {
        return NO_STOCK;
    }
    gap_choice choice = {stock, gap, rule, {0, 0}};
    if (rule & GAP_RULE_SLIVER) {
        choice.sliver = (pack_shape){least_size(stock, BY_WIDTH), least_size(stock, BY_HEIGHT)};
    }
    uint16_t chosen = NO_STOCK;
    if (!(rule & GAP_RULE_PLAIN)) {
        chosen = best_spanning(&choice, stock->entries[first].size[BY_HEIGHT]);
    }
    if (chosen == NO_STOCK && rule & GAP_RULE_LEVEL) {
        chosen = first_level(&choice);
    }
    if (chosen == NO_STOCK && rule & (GAP_RULE_SLIVER | GAP_RULE_LOOK)) {
        chosen = first_agreeable(&choice, first);
    }
    return chosen != NO_STOCK ? chosen : first;
}
