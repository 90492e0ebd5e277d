@ The cartridge header, and the way into C. Emulators take it as it is; a console also wants the
@ maker's logo and a checksum, which a header fixer such as gbafix adds.
    .section .start, "ax"
    .arm
    .global _start
_start:
    b       1f
    .org    0xA0
    .ascii  "CUBBY"
    .org    0xB2
    .byte   0x96
    .org    0xC0
1:  ldr     sp, =stack_top
    ldr     r0, =start_c
    bx      r0
