/* Writing C in which every name begins with the bake's prefix. */
#ifndef HOST_C_TEXT_H
#define HOST_C_TEXT_H

#include "bake.h"

/* Like put_text, but then @ becomes the prefix, and ^ the prefix in capitals. So text that comes
 * from a file's name must not pass through here. */
PRINTF_LIKE(3) void put_code(buffer *out, const bake *b, const char *format, ...);

#define GENERATED_MARK   "Made by `cubby bake`"
#define GENERATED_NOTICE "/* " GENERATED_MARK ". Do not edit. */\n"

#endif
