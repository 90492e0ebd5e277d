/* A command's options as a table, which both parses the arguments and prints the help. */
#ifndef HOST_OPTIONS_H
#define HOST_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char **items;
    size_t count;
} text_list;

/* 0 x 0 where it was not given. */
typedef struct {
    uint16_t w, h;
} extent;

/* Exactly one of the destinations is set. A row with no name is a heading in the help. */
typedef struct {
    const char *name, *value_name, *help;
    bool *flag;
    const char **text;
    text_list *texts; /* may be given many times */
    extent *size;     /* WxH, or one number for a square */
    uint32_t *number;
    uint32_t least, most; /* of a number */
} option;

typedef struct {
    const char *name, *usage, *examples;
    const option *options;
    size_t option_count;
} command;

/* Fills the destinations and returns the operands. Exits after --help or a mistake. */
text_list parse_arguments(const command *syntax, char **arguments);

/* The row called `name`, in a table whose rows each begin with their name. Otherwise fails, and
 * lists the names. */
const void *choose_row(const char *option_name, const char *name, const void *rows, size_t count,
                       size_t row_size);
#define CHOOSE(option_name, name, table)                                                           \
    choose_row(option_name, name, table, sizeof(table) / sizeof((table)[0]), sizeof((table)[0]))

void text_list_add(text_list *list, const char *text);

/* The items of "a,b,c". */
text_list split_at_commas(const char *text);

#endif
