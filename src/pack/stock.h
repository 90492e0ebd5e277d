/* The pieces that a mason can choose from, in order of preference, indexed by size.
 *
 * Equal pieces form a kind, with a count of those left. A kind has an entry for each of its shapes.
 * An entry is spent once its kind has run out, or once it is taller than the headroom, which only
 * shrinks. The indexes drop spent entries as they meet them. */
#ifndef CUBBY_PACK_STOCK_H
#define CUBBY_PACK_STOCK_H

#include "sheet.h"

#define NO_STOCK UINT16_MAX

enum { BY_WIDTH, BY_HEIGHT };

typedef struct {
    uint16_t size[2]; /* BY_WIDTH, BY_HEIGHT */
    uint16_t next[2]; /* the next entry in each hash chain */
    uint16_t shape;   /* kind * 2 + rotated */
} stock_entry;

typedef struct {
    stock_entry *entries;
    uint16_t count;
    uint16_t *left; /* by kind */
    uint16_t headroom;

    uint16_t front;      /* all entries before it are spent */
    uint16_t *narrowest; /* a binary tree over the entries: the least width below a node, less 1 */
    size_t leaves;
    uint16_t *chains[2]; /* by size & mask */
    uint16_t mask;
    uint16_t least[2]; /* no live entry is smaller */
    uint32_t work;
} pack_stock;

/* The indexes need this much for each entry, and for one more. */
enum { STOCK_INDEX_BYTES = 12 };

/* Builds the indexes for the entries as they now stand. */
void cby__stock_index(pack_stock *stock, void *memory);

/* The first live entry, from `from` on, that is at most `width` wide. */
uint16_t cby__stock_first_fit(pack_stock *stock, size_t from, uint16_t width);

static inline bool is_live_entry(const pack_stock *stock, const stock_entry *entry)
{
    return stock->left[entry->shape / 2] != 0 && entry->size[BY_HEIGHT] <= stock->headroom;
}

/* The first live entry of exactly this size, from a link of its chain on. */
static inline uint16_t follow_chain(pack_stock *stock, uint16_t *link, size_t axis, uint16_t size)
{
    while (*link != NO_STOCK) {
        stock_entry *entry = &stock->entries[*link];
        stock->work += 2;
        if (!is_live_entry(stock, entry)) {
            *link = entry->next[axis];
        } else if (entry->size[axis] == size) {
            break;
        } else {
            link = &entry->next[axis];
        }
    }
    return *link;
}

static inline uint16_t first_of_size(pack_stock *stock, size_t axis, uint16_t size)
{
    return follow_chain(stock, &stock->chains[axis][size & stock->mask], axis, size);
}

static inline uint16_t next_of_size(pack_stock *stock, size_t axis, stock_entry *entry)
{
    return follow_chain(stock, &entry->next[axis], axis, entry->size[axis]);
}

/* The least width or height of any live entry. There must be one. */
static inline uint16_t least_size(pack_stock *stock, size_t axis)
{
    while (first_of_size(stock, axis, stock->least[axis]) == NO_STOCK) {
        stock->least[axis]++;
        stock->work++;
    }
    return stock->least[axis];
}

#endif
