    .syntax unified
    .thumb
    .section .start, "ax"
    .word   stack_top, _start, board_fault, board_fault @ the stack, reset, NMI, HardFault

    .global _start
    .thumb_func
_start:
    bl      board_start

@ A request to the debugger or the emulator: r0 is the operation, r1 its argument.
    .global semihost
    .thumb_func
semihost:
    bkpt    0xAB
    bx      lr
