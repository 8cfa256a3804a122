/* Splits a source into lines and reports errors with source locations. */
#ifndef MAPFILE_LINE_READER_H
#define MAPFILE_LINE_READER_H

#include "mapfile/source.h"

/* line and column are 1-based; line 0 means no location. */
struct source_location {
    int line, column;
};

constexpr struct source_location NO_LOCATION = {0, 0};
constexpr struct source_location START_OF_FILE = {1, 1};

/* A slice of the source text; not null-terminated. */
struct line_slice {
    const char *text;
    size_t size;
    int number;
};

/* Copying a reader gives an independent cursor at the same offset. */
struct line_reader {
    const char *name;
    const char *next, *end;
    char newline;
    int line_number;
    int line_offset; /* copied from struct source */
    struct error *error;
};

/* Reports an error unless source is UTF-8 text with a non-blank line. */
[[nodiscard]] bool line_reader_open(struct line_reader *reader,
                                    const struct source *source,
                                    struct error *error);

void line_reader_skip_byte_order_mark(struct line_reader *reader);

/* Reads the next non-blank line, without trailing whitespace. Returns false at
 * the end of the source. */
bool line_reader_read_line(struct line_reader *reader, struct line_slice *line);

/* Sets reader->error to "FILE:LINE:COLUMN: message" and returns false. */
[[gnu::format(printf, 3, 4)]]
bool error_set_at(const struct line_reader *reader,
                  struct source_location location, const char *format, ...);

/* Returns the byte length of the whitespace character at text, or 0 if there is
 * none. */
size_t get_whitespace_length(const char *text, const char *end);

/* Returns line without leading and trailing whitespace. */
struct line_slice line_trim(struct line_slice line);

/* Return whether word is the whole trimmed line, or its first token. */
bool line_equals_word(struct line_slice line, const char *word);
bool line_starts_with_word(struct line_slice line, const char *word);

/* Returns the location of the byte at offset; the column counts characters. */
struct source_location line_get_location(struct line_slice line, size_t offset);

#endif
