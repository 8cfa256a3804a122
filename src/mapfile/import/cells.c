#include "mapfile/import/cells.h"

#include "base/text.h"
#include "mapfile/import/glyph_classes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* In order of precedence. A blank stands for any run of blanks, and
 * ']' ends each cell of "[1][0]". */
#define CELL_SEPARATORS ",;\t ]"

constexpr int MAX_SAMPLED_CELLS = 64;
constexpr int MAX_SAMPLED_BYTES = 4096;

/* Accepts integers, also in floating-point notation ("1.0", "1.200e+01"), and
 * booleans as 0 and 1. */
static bool parse_integer(struct line_slice slice, int64_t *number)
{
    constexpr double MAX_MAGNITUDE = 1e15; /* exact in a double */
    char text[40] = "";
    char *end;
    if (!slice.size || slice.size >= sizeof text)
        return false;
    memcpy(text, slice.text, slice.size);
    if ((unsigned char)*text > '9') {
        *number = strcasecmp(text, "true") == 0;
        return *number || strcasecmp(text, "false") == 0;
    }
    const double value = strtod(text, &end);
    if (*end || strpbrk(text, "xX") ||
        !(value >= -MAX_MAGNITUDE && value <= MAX_MAGNITUDE))
        return false;
    *number = (int64_t)value;
    return (double)*number == value;
}

static struct line_slice shrink_slice(struct line_slice slice, size_t left,
                                      size_t right)
{
    return line_trim(
        (struct line_slice){slice.text + left, slice.size - left - right, 0});
}

static struct line_slice strip_brackets(struct line_slice slice)
{
    slice = line_trim(slice);
    while (slice.size && strchr("[{(", *slice.text))
        slice = shrink_slice(slice, 1, 0);
    while (slice.size &&
           (strchr("]})", slice.text[slice.size - 1]) ||
            (slice.size > 1 && slice.text[slice.size - 1] == ';')))
        slice = shrink_slice(slice, 0, 1);
    return slice;
}

struct cell cell_parse(struct line_slice slice)
{
    struct cell cell = {.kind = CELL_NUMBER};
    slice = strip_brackets(slice);
    if (slice.size >= 2 && (*slice.text == '"' || *slice.text == '\'') &&
        slice.text[slice.size - 1] == *slice.text)
        slice = shrink_slice(slice, 1, 1);
    if (parse_integer(slice, &cell.value))
        return cell;
    wchar_t codepoint = 0;
    size_t size = slice.size;
    text_decode(slice.text, &size, &codepoint, 1);
    cell.value = codepoint;
    cell.kind = !slice.size          ? CELL_EMPTY
                : size == slice.size ? CELL_GLYPH
                                     : CELL_INVALID;
    return cell;
}

struct cell_cursor cell_cursor_make(struct line_slice row, char separator)
{
    if (separator == ' ')
        row = strip_brackets(row);
    return (struct cell_cursor){row.text, row.text + row.size, separator};
}

/* Stops at an invalid cell if separator is a blank, since that rules it out. */
static struct cell_counts count_cells(struct line_slice row, char separator)
{
    struct cell_counts counts = {.separator = separator};
    struct cell_cursor cursor = cell_cursor_make(row, separator);
    for (; cursor.next && counts.total < MAX_SAMPLED_CELLS &&
           !(counts.invalid && separator == ' ');
         counts.total++) {
        const struct line_slice text = cell_cursor_read(&cursor);
        const struct cell cell = cell_parse(text);
        bool has_digit = cell.kind == CELL_NUMBER;
        for (size_t i = 0; i < text.size; i++)
            has_digit |= is_digit_glyph(text.text[i]);
        counts.filled += cell.kind != CELL_EMPTY;
        counts.invalid += cell.kind == CELL_INVALID;
        counts.numeric += has_digit;
    }
    return counts;
}

struct cell_counts cells_detect_separator(struct line_slice row)
{
    const bool starts_with_tab = row.size && *row.text == '\t';
    row = line_trim(row);
    if (row.size > MAX_SAMPLED_BYTES)
        for (row.size = MAX_SAMPLED_BYTES;
             !text_is_character_start(row.text[row.size]);)
            row.size--;
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        if (!memchr(row.text, *separator, row.size))
            continue;
        const struct cell_counts counts = count_cells(row, *separator);
        const bool is_numeric = 2 * counts.numeric > counts.filled;
        /* Whitespace also occurs in undelimited rows, so its threshold is
         * higher. */
        if (counts.total >= 2 &&
            (*separator == ',' || *separator == ';'
                 ? is_numeric || !counts.invalid
                 : !counts.invalid &&
                       (is_numeric || *row.text == '\'' ||
                        (*separator == '\t' && counts.total > 2))))
            return counts;
    }
    /* Leading tabs before a single glyph are empty cells. */
    return starts_with_tab && cell_parse(row).kind == CELL_GLYPH
               ? count_cells(row, '\t')
               : (struct cell_counts){};
}
