/* The board with more RAM than any Cortex-M0 has, for the traces and their pools. */
MEMORY
{
    CODE : ORIGIN = 0x00000000, LENGTH = 256K
    RAM  : ORIGIN = 0x20000000, LENGTH = 1M
}
trace = ORIGIN(RAM) + LENGTH(RAM);
INCLUDE sections.ld
