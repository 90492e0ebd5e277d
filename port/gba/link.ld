MEMORY
{
    CODE : ORIGIN = 0x08000000, LENGTH = 32M    /* the cartridge */
    RAM  : ORIGIN = 0x03000000, LENGTH = 0x7F00 /* fast internal RAM, less the BIOS's corner */
}
INCLUDE sections.ld
