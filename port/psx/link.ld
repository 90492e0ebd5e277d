MEMORY
{
    CODE : ORIGIN = 0x80010000 - 0x800, LENGTH = 960K /* the header is not loaded */
    RAM  : ORIGIN = 0x80100000, LENGTH = 1M - 256
}
INCLUDE sections.ld
program_size = ALIGN(image_end - _start, 2048); /* whole CD sectors; the make rule pads the file */
