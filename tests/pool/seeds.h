/* Runs a property over many seeds, and names the seed that fails. CUBBY_EFFORT=N runs N times
 * as many. */
#ifndef TESTS_POOL_SEEDS_H
#define TESTS_POOL_SEEDS_H

#include "choices.h"

/* Sets `from` to the next of `count` seeds; false after the last. */
bool next_seed(choices *from, unsigned count);

/* A test that uses next_seed. */
#define seeded_test(name) cmocka_unit_test_teardown(name, report_unfinished_seed)
int report_unfinished_seed(void **state);

#endif
