/* Sorting. Ties keep their order, so every machine gives the same result. */
#ifndef CUBBY_PACK_ORDER_H
#define CUBBY_PACK_ORDER_H

#include "sheet.h"

/* A key that is least for the shape that `order` puts first. */
uint32_t cby__order_key(pack_shape shape, uint8_t order);

/* Sorts the list by rising keys[item], in linear time. `spare` has room for a copy of the list. */
void cby__sort_by_key(pack_list list, const uint32_t *keys, uint16_t *spare);

#endif
