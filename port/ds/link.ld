MEMORY
{
    CODE : ORIGIN = 0x02000000 - 0x400, LENGTH = 1M /* the header is not loaded */
    RAM  : ORIGIN = 0x02200000, LENGTH = 1M
}
INCLUDE sections.ld
arm9_size = image_end - _start;
