#include "c_text.h"

#include "names.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void put_code(buffer *out, const bake *b, const char *format, ...)
{
    char code[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(code, sizeof code, format, arguments);
    va_end(arguments);

    for (const char *c = code; *c != '\0'; c++) {
        if (*c == '@' || *c == '^') {
            put_text(out, "%s",
                     *c == '@' ? b->settings.prefix : name_as_identifier(b->settings.prefix));
        } else {
            put_bytes(out, c, 1);
        }
    }
}
