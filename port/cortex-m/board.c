#include "board.h"

enum {
    SEMIHOST_PRINT = 0x04,
    SEMIHOST_EXIT = 0x20,
    APPLICATION_EXIT = 0x20026,
    UNTOUCHED = 0xC5,   /* what the stack is painted with */
    PAINTER_STACK = 32, /* left unpainted, since the painter stands on it */
    STACK_MARGIN = 64   /* a frame may leave this much of itself unwritten */
};

extern uint8_t data_begin[], bss_end[], stack_top[];

void semihost(uint32_t operation, const void *argument);
void start_c(void);
void board_start(void);
void board_fault(void);

static uint32_t stack_size(void)
{
    return (uint32_t)((uintptr_t)stack_top - (uintptr_t)bss_end);
}

void board_start(void)
{
    volatile uint8_t *stack = bss_end;
    for (uint32_t i = 0; i + PAINTER_STACK < stack_size(); i++) {
        stack[i] = UNTOUCHED;
    }
    start_c();
}

/* On a Cortex-M0 an unaligned access ends here too. */
void board_fault(void)
{
    board_print("hard fault\n");
    board_exit(false);
}

void board_print(const char *text)
{
    semihost(SEMIHOST_PRINT, text);
}

static void print_number(const char *name, uint32_t value, uint32_t base, int least_digits)
{
    char line[sizeof " 4294967295\n"];
    char *first = &line[sizeof line - 1];
    *first = '\0';
    *--first = '\n';
    for (int digits = 0; digits < least_digits || value != 0; digits++, value /= base) {
        *--first = "0123456789ABCDEF"[value % base];
    }
    *--first = ' ';
    board_print(name);
    board_print(first);
}

void board_print_decimal(const char *name, uint32_t value)
{
    print_number(name, value, 10, 1);
}

void board_print_hex(const char *name, uint32_t value)
{
    print_number(name, value, 16, 8);
}

uint32_t board_static_size(void)
{
    return (uint32_t)((uintptr_t)bss_end - (uintptr_t)data_begin);
}

uint32_t board_stack_peak(void)
{
    uint32_t untouched = 0;
    while (untouched < stack_size() && bss_end[untouched] == UNTOUCHED) {
        untouched++;
    }
    return stack_size() - untouched;
}

void board_exit(bool success)
{
    const bool overflowed = board_stack_peak() + STACK_MARGIN > stack_size();
    if (overflowed) {
        board_print("stack overflow\n");
    }
    const uint32_t reason[] = {APPLICATION_EXIT, success && !overflowed ? 0 : 1};
    for (;;) {
        semihost(SEMIHOST_EXIT, reason);
    }
}
