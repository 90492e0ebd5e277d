#include "stock.h"

/* In the tree, where it stands for a width that no gap has. */
#define SPENT_WIDTH UINT16_MAX

static uint16_t narrower_child(const uint16_t *tree, size_t node)
{
    return tree[2 * node] < tree[2 * node + 1] ? tree[2 * node] : tree[2 * node + 1];
}

static void build_width_tree(pack_stock *stock)
{
    uint16_t *leaf = stock->narrowest + stock->leaves;
    for (size_t i = 0; i < stock->count; i++) {
        leaf[i] = (uint16_t)(stock->entries[i].size[BY_WIDTH] - 1);
    }
    for (size_t i = stock->count; i < stock->leaves; i++) {
        leaf[i] = SPENT_WIDTH;
    }
    for (size_t node = stock->leaves - 1; node > 0; node--) {
        stock->narrowest[node] = narrower_child(stock->narrowest, node);
    }
}

static void build_size_chains(pack_stock *stock, size_t axis)
{
    uint16_t *chains = stock->chains[axis];
    const uint16_t mask = stock->mask;
    uint16_t least = UINT16_MAX;
    for (size_t i = 0; i <= mask; i++) {
        chains[i] = NO_STOCK;
    }
    for (size_t i = stock->count; i-- > 0;) {
        stock_entry *entry = &stock->entries[i];
        const uint16_t size = entry->size[axis];
        entry->next[axis] = chains[size & mask];
        chains[size & mask] = (uint16_t)i;
        least = size < least ? size : least;
    }
    stock->least[axis] = least;
}

void cby__stock_index(pack_stock *stock, void *memory)
{
    const size_t chains = (size_t)1 << log2_u32(stock->count);
    stock->front = 0;
    stock->leaves = 2 * chains;
    stock->mask = (uint16_t)(chains - 1);
    stock->chains[BY_WIDTH] = take_scratch(&memory, chains * sizeof(uint16_t));
    stock->chains[BY_HEIGHT] = take_scratch(&memory, chains * sizeof(uint16_t));
    stock->narrowest = memory;
    build_width_tree(stock);
    build_size_chains(stock, BY_WIDTH);
    build_size_chains(stock, BY_HEIGHT);
    stock->work = UINT32_C(5) * stock->count + 20;
}

static void spend_leaf(uint16_t *tree, size_t node)
{
    tree[node] = SPENT_WIDTH;
    for (node /= 2; node > 0 && tree[node] != narrower_child(tree, node); node /= 2) {
        tree[node] = narrower_child(tree, node);
    }
}

/* The first leaf from `node` on that fits the width, or 0. */
static size_t first_leaf_within(const pack_stock *stock, size_t node, uint16_t width)
{
    const uint16_t *tree = stock->narrowest;
    while (tree[node] >= width) {
        while (node % 2 != 0) {
            node /= 2;
        }
        if (node++ == 0) {
            return 0;
        }
    }
    while (node < stock->leaves) {
        node = 2 * node + (tree[2 * node] >= width);
    }
    return node;
}

uint16_t cby__stock_first_fit(pack_stock *stock, size_t from, uint16_t width)
{
    while (stock->front < stock->count && !is_live_entry(stock, &stock->entries[stock->front])) {
        stock->front++;
    }
    size_t node = stock->leaves + (from > stock->front ? from : stock->front);
    while (stock->narrowest[1] < width && (node = first_leaf_within(stock, node, width)) != 0) {
        stock->work += 8;
        if (is_live_entry(stock, &stock->entries[node - stock->leaves])) {
            return (uint16_t)(node - stock->leaves);
        }
        spend_leaf(stock->narrowest, node);
    }
    return NO_STOCK;
}
