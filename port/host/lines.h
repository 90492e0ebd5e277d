/* Splits text in memory into lines, however an editor saved it. */
#ifndef HOST_LINES_H
#define HOST_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* A stretch of text with no terminator. */
typedef struct {
    const char *at, *end;
} span;

/* Why a text was refused. */
typedef struct {
    size_t line; /* from 1 */
    const char *cause;
} text_error;

typedef struct {
    span rest;
    size_t number; /* of the line last returned */
} line_reader;

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline span span_trim(span text)
{
    while (text.at < text.end && is_blank(text.at[0])) {
        text.at++;
    }
    while (text.at < text.end && is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

static inline size_t span_length(span text)
{
    return (size_t)(text.end - text.at);
}

/* Refuses binary data and UTF-16, which both hold zero bytes. Passes over a byte-order mark. */
static inline bool lines_open(const char *text, size_t size, line_reader *lines, text_error *error)
{
    const char *zero = memchr(text, 0, size);
    if (zero != NULL) {
        *error = (text_error){1, "a zero byte: save the file as UTF-8 text"};
        for (const char *c = text; c < zero; c++) {
            error->line += *c == '\n';
        }
        return false;
    }
    const bool marked = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    *lines = (line_reader){{marked ? text + 3 : text, text + size}, 0};
    return true;
}

/* The next line that is neither blank nor a # comment, trimmed. Lines end in LF, CRLF or CR. */
static inline bool lines_next(line_reader *lines, span *line)
{
    span *rest = &lines->rest;
    while (rest->at < rest->end) {
        const char *end = rest->at;
        while (end < rest->end && *end != '\n' && *end != '\r') {
            end++;
        }
        *line = span_trim((span){rest->at, end});
        end += end < rest->end && *end == '\r';
        end += end < rest->end && *end == '\n';
        rest->at = end;
        lines->number++;
        if (line->at < line->end && line->at[0] != '#') {
            return true;
        }
    }
    return false;
}

static inline size_t lines_count(line_reader lines)
{
    size_t count = 0;
    for (span line; lines_next(&lines, &line);) {
        count++;
    }
    return count;
}

#endif
