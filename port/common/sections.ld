/* Included by each port's script, which names two regions: CODE, and RAM with the stack on top. */
ENTRY(_start)

SECTIONS
{
    .text : { KEEP(*(.start)) *(.text*) *(.rodata*) . = ALIGN(8); } > CODE
    .data : ALIGN(8) { data_begin = .; *(.data*) . = ALIGN(8); data_end = .; } > RAM AT> CODE
    .bss (NOLOAD) : ALIGN(8) { bss_begin = .; *(.bss*) *(COMMON) bss_end = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx*) *(.MIPS.abiflags) *(.reginfo) *(.note*) }
}

data_image = LOADADDR(.data);
image_end = LOADADDR(.data) + SIZEOF(.data);
stack_top = ORIGIN(RAM) + LENGTH(RAM);
