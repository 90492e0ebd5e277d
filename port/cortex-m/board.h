/* A Cortex-M with 16 KB of RAM, which talks to its debugger or emulator by semihosting. */
#ifndef CORTEX_M_BOARD_H
#define CORTEX_M_BOARD_H

#include <stdbool.h>
#include <stdint.h>

void board_print(const char *text);

/* Each prints a line: the name, a space and the value. */
void board_print_decimal(const char *name, uint32_t value);
void board_print_hex(const char *name, uint32_t value);

/* Bytes of RAM: that variables take, and the most that the stack has taken so far. */
uint32_t board_static_size(void);
uint32_t board_stack_peak(void);

/* A main must end with this. It fails all the same if the stack has ever met the variables. */
__attribute__((noreturn)) void board_exit(bool success);

#endif
