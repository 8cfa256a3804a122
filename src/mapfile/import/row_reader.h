/* Splits text into candidate rows of a grid. A row is a line, or the contents
 * of a string or array literal, of which a line may have several. */
#ifndef MAPFILE_IMPORT_ROW_READER_H
#define MAPFILE_IMPORT_ROW_READER_H

#include "mapfile/line_reader.h"

enum row_syntax {
    ROW_PLAIN,
    ROW_STRING, /* a string literal in code */
    ROW_ARRAY   /* an innermost array literal, which may span lines */
};

struct text_row {
    struct line_slice content; /* without the quotes or brackets */
    struct line_slice line;    /* the line in which content starts */
    enum row_syntax syntax;
    bool is_first_in_array; /* follows two or more opening brackets */
};

/* Copying a reader gives an independent cursor at the same row. */
struct row_reader {
    struct line_reader lines;
    struct line_slice line;
    const char *next;       /* the unread rest of line, or nullptr */
    char open_quote;        /* next is inside a string with this quote, or 0 */
    const char *terminator; /* of an open multiline string, or nullptr */
    bool is_verbatim;       /* every line is a ROW_PLAIN */
    bool is_in_array;       /* the previous line ended with '[' or "]," */
};

/* Returns false at the end of the text. */
bool row_reader_read_row(struct row_reader *reader, struct text_row *row);

#endif
