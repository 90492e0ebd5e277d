/* Sprite names: their order, and how they are written in each language. */
#ifndef HOST_NAMES_H
#define HOST_NAMES_H

#include "buffer.h"

/* A copy that is valid UTF-8: a byte that was not is taken as Latin-1. */
const char *name_as_utf8(const char *bytes);

/* Like strcmp, but a run of digits counts as a number, so walk_2 comes before walk_10. */
int name_compare(const char *a, const char *b);

/* ASCII capitals and digits, with _ for other ASCII and Uxxxx for the rest. */
const char *name_as_identifier(const char *name);

/* With their quotes. */
void put_c_string(buffer *out, const char *name);
void put_json_string(buffer *out, const char *name);

void put_xml_text(buffer *out, const char *name);

/* With control characters as \xNN, so that it stays on one line. */
void put_plain_text(buffer *out, const char *name);

#endif
