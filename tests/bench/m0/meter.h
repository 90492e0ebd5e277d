/* Counts the instructions of calls, under QEMU with `-icount shift=10`. */
#ifndef BENCH_METER_H
#define BENCH_METER_H

#include "cubby.h"

typedef struct {
    uint64_t total;
    uint32_t calls, worst;
} tally;

/* Stops the program unless a loop of known length measures exactly that. */
void meter_init(void);

void meter_start(void);

/* Reads the meter, and hands on the status of the call that it measured. */
cby_status meter_stop(cby_status status);

/* The count includes the few instructions that set up the call's arguments. */
#define METER(call) (meter_start(), meter_stop(call))

/* Adds the last reading. */
void tally_add(tally *sum);

/* Prints the name, and the calls, mean and worst. */
void tally_print(const char *name, const tally *sum);

/* Hands on a success; an error stops the program. */
cby_status must(cby_status status);

#endif
