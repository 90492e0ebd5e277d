/* The library's formats and layouts by name. A name is its macro's, in lower case. */
#ifndef HOST_FORMATS_H
#define HOST_FORMATS_H

#include "cubby.h"

/* These fail on an unknown name, beginning the message with `source`. */
const cby_format *format_named(const char *source, const char *name);
const cby_layout *layout_named(const char *source, const char *name);
const cby_machine *machine_named(const char *source, const char *name);

const char *name_of_format(const cby_format *format);
const char *name_of_layout(const cby_layout *layout);

#endif
