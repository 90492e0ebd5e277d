/* The PS-X EXE header, and the way into C. */
    .section .start, "ax"
    .ascii  "PS-X EXE"
    .org    0x10
    .word   _start, 0, _start, program_size
    .org    0x30
    .word   stack_top

    .org    0x800
    .global _start
_start:
    la      $sp, stack_top - 16
    j       start_c
