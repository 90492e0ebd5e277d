    .section .start, "ax"
    .arm
    .global _start
_start:
    ldr     sp, =stack_top
    b       start_c
