/* What scrolls by. A line that begins with # is a heading. */
#ifndef PORT_PL110_TEXT_H
#define PORT_PL110_TEXT_H

static const char *const text[] = {
    "#cubby",
    "Each glyph here comes from a cache",
    "of four kilobytes. A miss scales it",
    "down from a large one-bit font.",
    "",
    "#Just A Few KB",
    "No heap, no floats, no libc: quite",
    "a cozy fix for a very small display.",
    "",
    "#Evicted",
    "When the page is full, old glyphs",
    "make way for new ones.",
    "",
    "#QUICK ZEPHYRS",
    "BLOW, VEXING DAFT JIM.",
    "",
};

#endif
