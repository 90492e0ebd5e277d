/* Each instruction takes 1,024 ns of virtual time, in which the board's 16 MHz timer ticks 16.384
 * times. Its 32 bits last for 262 million instructions. */
#include "meter.h"

#include "board.h"

/* NOLINTNEXTLINE(performance-no-int-to-ptr): hardware lies at fixed addresses */
static volatile uint32_t *const timer = (volatile uint32_t *)0x40008000;

enum {
    START = 0x000 / 4,
    CAPTURE = 0x040 / 4,
    BIT_MODE = 0x508 / 4,
    PRESCALER = 0x510 / 4,
    CAPTURED = 0x540 / 4,
    MODE_32_BITS = 3
};

static uint32_t overhead, reading;

__attribute__((noinline)) void meter_start(void)
{
    timer[CAPTURE] = 1;
}

__attribute__((noinline)) cby_status meter_stop(cby_status status)
{
    timer[CAPTURE + 1] = 1;
    const uint64_t ticks = timer[CAPTURED + 1] - timer[CAPTURED];
    reading = (uint32_t)((ticks * 1000 + 8192) / 16384) - overhead;
    return status;
}

/* Takes 2 x passes instructions, and a few. */
__attribute__((noinline)) static uint32_t measure_loop(uint32_t passes)
{
    meter_start();
    __asm__ volatile("1: sub %0, #1; bne 1b" : "+r"(passes) : : "cc");
    meter_stop(CBY_OK);
    return reading;
}

void meter_init(void)
{
    timer[BIT_MODE] = MODE_32_BITS;
    timer[PRESCALER] = 0;
    timer[START] = 1;
    overhead = measure_loop(1) - 3; /* the loop, and loading the status */
    if (measure_loop(1000001) != 2000003) {
        board_print("the timer does not count instructions\n");
        board_exit(false);
    }
}

void tally_add(tally *sum)
{
    sum->calls++;
    sum->total += reading;
    sum->worst = reading > sum->worst ? reading : sum->worst;
}

void tally_print(const char *name, const tally *sum)
{
    board_print(name);
    board_print_decimal("\ncalls", sum->calls);
    board_print_decimal("mean", (uint32_t)((sum->total + sum->calls / 2) / sum->calls));
    board_print_decimal("worst", sum->worst);
}

cby_status must(cby_status status)
{
    if (status < CBY_OK) {
        board_print(cby_status_text(status));
        board_exit(false);
    }
    return status;
}
