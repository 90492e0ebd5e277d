#include "options.h"

#include "buffer.h"
#include "heap.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_list_add(text_list *list, const char *text)
{
    list->items = with_room(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = text;
}

text_list split_at_commas(const char *text)
{
    text_list list = {0};
    do {
        const size_t length = strcspn(text, ",");
        text_list_add(&list, text_of("%.*s", (int)length, text));
        text += length;
    } while (*text++ != '\0');
    return list;
}

const void *choose_row(const char *option_name, const char *name, const void *rows, size_t count,
                       size_t row_size)
{
    buffer choices = {0};
    for (size_t i = 0; i < count; i++) {
        const void *row = (const char *)rows + i * row_size;
        const char *row_name = *(const char *const *)row;
        if (strcmp(row_name, name) == 0) {
            return row;
        }
        put_text(&choices, "%s%s", i == 0 ? "" : ", ", row_name);
    }
    fail_usage("%s: no such choice as '%s'; there are: %s", option_name, name,
               buffer_text(&choices));
}

static bool take_number(const char **text, uint32_t least, uint32_t most, uint32_t *number)
{
    if (!isdigit((unsigned char)**text)) {
        return false;
    }
    char *end = NULL;
    const unsigned long long value = strtoull(*text, &end, 10);
    *text = end;
    *number = (uint32_t)value;
    return value >= least && value <= most;
}

static uint32_t parse_number(const option *row, const char *value)
{
    const char *rest = value;
    uint32_t number = 0;
    if (!take_number(&rest, row->least, row->most, &number) || *rest != '\0') {
        fail_usage("%s: '%s' is not a whole number from %" PRIu32 " to %" PRIu32, row->name, value,
                   row->least, row->most);
    }
    return number;
}

static extent parse_extent(const option *row, const char *value)
{
    const char *rest = value;
    uint32_t w = 0;
    bool valid = take_number(&rest, 1, UINT16_MAX, &w);
    uint32_t h = w;
    if (valid && tolower((unsigned char)*rest) == 'x') {
        rest++;
        valid = take_number(&rest, 1, UINT16_MAX, &h);
    }
    if (!valid || *rest != '\0') {
        fail_usage("%s: '%s' is not a size like 256x128, with sides from 1 to 65535", row->name,
                   value);
    }
    return (extent){(uint16_t)w, (uint16_t)h};
}

static void store_value(const option *row, const char *value)
{
    if (value == NULL || *value == '\0') {
        fail_usage("%s needs a value: %s", row->name, row->value_name);
    } else if (row->number != NULL) {
        *row->number = parse_number(row, value);
    } else if (row->size != NULL) {
        *row->size = parse_extent(row, value);
    } else if (row->texts != NULL) {
        text_list_add(row->texts, value);
    } else {
        *row->text = value;
    }
}

static void print_help(const command *syntax)
{
    printf("%s\n", syntax->usage);
    for (size_t i = 0; i < syntax->option_count; i++) {
        const option *row = &syntax->options[i];
        if (row->name == NULL) {
            printf("\n%s:\n", row->help);
        } else {
            const char *value = row->flag == NULL ? row->value_name : "";
            printf("  %-20s %s\n", text_of("%s %s", row->name, value), row->help);
        }
    }
    printf("\nExamples:\n%s", syntax->examples);
}

static const option *find_option(const command *syntax, const char *name)
{
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help(syntax);
        exit(EXIT_SUCCESS);
    }
    for (size_t i = 0; i < syntax->option_count; i++) {
        if (syntax->options[i].name != NULL && strcmp(syntax->options[i].name, name) == 0) {
            return &syntax->options[i];
        }
    }
    fail_usage("unknown option %s; see `cubby %s --help`", name, syntax->name);
}

/* `-o $(OUT) --trim` with an empty OUT must not write --trim.png. */
static const char *unless_an_option(const char *argument)
{
    return argument != NULL && strncmp(argument, "--", 2) == 0 ? NULL : argument;
}

/* Takes "--name", "--name=value" or "--name value", and returns the last argument that it used. */
static char **take_option(const command *syntax, char **at)
{
    const int length = (int)strcspn(*at, "=");
    const char *attached = (*at)[length] == '=' ? *at + length + 1 : NULL;
    const option *row = find_option(syntax, text_of("%.*s", length, *at));
    if (row->flag == NULL) {
        store_value(row, attached != NULL ? attached : unless_an_option(*++at));
    } else if (attached == NULL) {
        *row->flag = true;
    } else {
        fail_usage("%s takes no value", row->name);
    }
    return at;
}

text_list parse_arguments(const command *syntax, char **arguments)
{
    text_list operands = {0};
    bool only_operands = false;
    for (char **at = arguments; *at != NULL; at++) {
        if (only_operands || **at != '-') {
            text_list_add(&operands, *at);
        } else if (strcmp(*at, "--") == 0) {
            only_operands = true;
        } else {
            at = take_option(syntax, at);
        }
    }
    return operands;
}
