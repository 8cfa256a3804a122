/* Splits a row into cells at commas, semicolons, tabs or blanks. */
#ifndef MAPFILE_IMPORT_CELLS_H
#define MAPFILE_IMPORT_CELLS_H

#include "mapfile/line_reader.h"

#include <stdint.h>
#include <string.h>
#include <wchar.h>

struct cell_cursor {
    const char *next, *end; /* next is nullptr after the last cell */
    char separator;
};

struct cell_cursor cell_cursor_make(struct line_slice row, char separator);

/* Returns the text of the next cell. Requires cursor->next. */
static inline struct line_slice cell_cursor_read(struct cell_cursor *cursor)
{
    const char *start = cursor->next;
    const char *end = cursor->end;
    while (end - start > 1 && *start == ' ')
        start++;
    const char *stop = start;
    /* A quoted glyph may be the separator itself. */
    if (end - start >= 3 && (*start == '"' || *start == '\'') &&
        start[2] == *start)
        stop += 3;
    if (end - stop > 1 && *stop != cursor->separator &&
        stop[1] == cursor->separator)
        stop++; /* fast path for one byte */
    else
        stop = memchr(stop, cursor->separator, (size_t)(end - stop));
    cursor->next = stop ? stop + 1 : nullptr;
    return (struct line_slice){start, (size_t)((stop ? stop : end) - start), 0};
}

enum cell_kind { CELL_EMPTY, CELL_GLYPH, CELL_NUMBER, CELL_INVALID };

struct cell {
    enum cell_kind kind;
    int64_t value; /* the codepoint or the number */
};

/* Ignores the whitespace, brackets and quotes around the cell. */
struct cell cell_parse(struct line_slice slice);

struct cell_counts {
    char separator; /* 0 if the row is not delimited */
    int total, filled, invalid;
    int numeric; /* cells with a digit, valid or not */
};

/* Detects the separator of row, and counts the cells at the start of row. */
struct cell_counts cells_detect_separator(struct line_slice row);

#endif
