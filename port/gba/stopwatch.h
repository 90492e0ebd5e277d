/* Counts CPU cycles with the first two timers. Only the figures need it. */
#ifndef PORT_GBA_STOPWATCH_H
#define PORT_GBA_STOPWATCH_H

#include "runtime.h"

#define TIMER_COUNT(n)   REG16(0x04000100 + 4 * (n))
#define TIMER_CONTROL(n) REG16(0x04000102 + 4 * (n))

enum { TIMER_ON = 0x80, TIMER_CHAINED = 0x04 };

typedef struct {
    uint32_t count, total, worst;
} stopwatch;

#define STOPWATCH_LOG(watch, name)                                                                 \
    (log_value(name " mean", (watch).total / (watch).count),                                       \
     log_value(name " worst", (watch).worst))

static inline void stopwatch_start_clock(void)
{
    TIMER_CONTROL(1) = TIMER_ON | TIMER_CHAINED;
    TIMER_CONTROL(0) = TIMER_ON;
}

static inline uint32_t stopwatch_now(void)
{
    for (;;) {
        const uint32_t high = TIMER_COUNT(1);
        const uint32_t low = TIMER_COUNT(0);
        if (high == TIMER_COUNT(1)) {
            return high << 16 | low;
        }
    }
}

static inline void stopwatch_add(stopwatch *watch, uint32_t start)
{
    const uint32_t cycles = stopwatch_now() - start;
    watch->count++;
    watch->total += cycles;
    watch->worst = cycles > watch->worst ? cycles : watch->worst;
}

#endif
