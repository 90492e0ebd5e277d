@ The cartridge header, an ARM7 program that does nothing, and the ARM9's way into C.
@ It has no logo or checksums, so it is for emulators.
    .section .start, "ax"
    .arm
header:
    .ascii  "CUBBY"
    .org    0x0C
    .ascii  "####"
    .org    0x20                @ for each CPU: place in the file, entry, address, size
    .word   _start - header, _start, _start, arm9_size
    .word   arm7 - header, 0x02380000, 0x02380000, 4
    .org    0x200
arm7:
    b       arm7

    .org    0x400
    .global _start
_start:
    ldr     sp, =stack_top
    b       start_c
