MEMORY
{
    CODE : ORIGIN = 0x010000, LENGTH = 128K
    RAM  : ORIGIN = 0x100000, LENGTH = 16K /* the frame buffer is apart, as a panel's would be */
}
INCLUDE sections.ld
