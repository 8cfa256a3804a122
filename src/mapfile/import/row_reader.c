#include "mapfile/import/row_reader.h"

#include <string.h>

#define OPENING_BRACKETS "[{("
#define CLOSING_BRACKETS "]})"
#define QUOTES "\"'`"

constexpr int MAX_PREFIX_SIZE = 160; /* bytes of code before a literal */

static bool is_in_set(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static const char *skip_set(const char *text, const char *end, const char *set)
{
    while (text < end && is_in_set(*text, set))
        text++;
    return text;
}

/* Returns the first byte that is in set, or end. Chunks bound the cost of a
 * member that is absent. */
static const char *find_set(const char *text, const char *end, const char *set)
{
    constexpr ptrdiff_t CHUNK_SIZE = 1024;
    for (; text < end; text += CHUNK_SIZE) {
        const char *limit = end - text > CHUNK_SIZE ? text + CHUNK_SIZE : end;
        const char *first = limit;
        for (const char *member = set; *member; member++) {
            const char *match = memchr(text, *member, (size_t)(first - text));
            first = match ? match : first;
        }
        if (first < limit || limit == end)
            return first;
    }
    return end;
}

static bool starts_with(const char *text, const char *end, const char *prefix)
{
    return (size_t)(end - text) >= strlen(prefix) &&
           memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_ascii_letter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static const char *get_line_end(const struct row_reader *reader)
{
    return reader->line.text + reader->line.size;
}

static void set_row(const struct row_reader *reader, struct text_row *row,
                    const char *start, const char *end, enum row_syntax syntax)
{
    *row = (struct text_row){
        .content = {start, (size_t)(end - start), reader->line.number},
        .line = reader->line,
        .syntax = syntax};
}

/* Returns true if [text, end) can follow a literal: punctuation, then a
 * comment, another literal or nothing. */
static bool is_literal_suffix(const char *text, const char *end)
{
    const char *rest = skip_set(text, end, " \t,;+\\" CLOSING_BRACKETS);
    return rest == end || starts_with(rest, end, "//") ||
           starts_with(rest, end, "/*") || starts_with(rest, end, ".to") ||
           (rest > text && rest[-1] == ' ' &&
            (starts_with(rest, end, "# ") || starts_with(rest, end, "-- "))) ||
           (rest > text && is_in_set(*rest, QUOTES OPENING_BRACKETS));
}

/* Returns the end of the declaration or call that starts at text, such as
 * "int maze[3][3] = " or "rows.append", or text if there is none. */
static const char *skip_code(const char *text, const char *end)
{
    const char *name = skip_set(text, end, OPENING_BRACKETS "$_ ");
    if (name == end || !is_ascii_letter(*name))
        return text;
    if (end - text > MAX_PREFIX_SIZE)
        end = text + MAX_PREFIX_SIZE;
    const char *quote = find_set(name, end, QUOTES);
    const char *mark = find_set(name, quote, "=");
    if (mark == quote)
        mark = find_set(name, quote, "(:");
    if (mark == quote)
        return text;
    const char *literal = find_set(mark, end, QUOTES OPENING_BRACKETS);
    while (starts_with(literal, end, "[]"))
        literal = find_set(literal + 2, end, QUOTES OPENING_BRACKETS);
    return literal == end ? text : literal;
}

/* Returns the closing quote, the escape "\n", or end. */
static const char *find_row_end(const char *text, const char *end, char quote)
{
    for (; text < end && *text != quote; text++) {
        if (*text != '\\' || text + 1 == end)
            continue;
        if (text[1] == 'n')
            break;
        text++;
    }
    return text;
}

/* Reads from start, inside a string, up to its end or an escaped newline. */
static bool read_string_row(struct row_reader *reader, struct text_row *row,
                            const char *start, char quote)
{
    const char *end = get_line_end(reader);
    const char *stop = find_row_end(start, end, quote);
    if (stop == end)
        return false;
    const char *next = *stop == quote ? stop : stop + strlen("\\n");
    const bool is_closed = next == end || *next == quote;
    next += next < end && is_closed;
    if (is_closed && !is_literal_suffix(next, end))
        return false;
    set_row(reader, row, start, stop, ROW_STRING);
    reader->next = next;
    reader->open_quote = is_closed ? '\0' : quote;
    return true;
}

/* Reads the string at quote, unless it is one cell of a delimited row. */
static bool read_first_string(struct row_reader *reader, struct text_row *row,
                              const char *quote, bool is_in_code)
{
    struct row_reader trial = *reader;
    const char *end = get_line_end(reader);
    if (!read_string_row(&trial, row, quote + 1, *quote))
        return false;
    int length = 0;
    for (size_t i = 0; i < row->content.size && length < 3; i++)
        length += (row->content.text[i] & 0xc0) != 0x80;
    const char *rest = skip_set(trial.next, end, " \t,;");
    const bool has_sibling =
        !trial.open_quote && rest < end && is_in_set(*rest, QUOTES);
    if (length < 2 || (has_sibling && (length < 3 || !is_in_code)))
        return false;
    *reader = trial;
    return true;
}

/* Reads the array whose contents begin at start. It may continue on later
 * lines if it is nested. */
static bool read_array_row(struct row_reader *reader, struct text_row *row,
                           const char *start, bool is_nested)
{
    const char *limit = is_nested ? reader->lines.end : get_line_end(reader);
    const char *stop =
        find_set(start, limit, OPENING_BRACKETS CLOSING_BRACKETS);
    if (stop == limit || !is_in_set(*stop, CLOSING_BRACKETS) ||
        (find_set(start, stop, ",") == stop &&
         (find_set(start, stop, " ") == stop ||
          find_set(start, stop, "0123456789'") == stop)))
        return false;
    struct row_reader trial = *reader;
    const char *first = skip_set(start, stop, " \t\r\n");
    if (stop > get_line_end(reader) && is_in_set(*first, QUOTES) &&
        find_row_end(first + 1, stop, *first) - first > 3)
        return false; /* an array of strings, each of which is a row */
    while (stop >= get_line_end(&trial))
        if (!line_reader_read_line(&trial.lines, &trial.line))
            return false;
    if (!is_literal_suffix(stop + 1, get_line_end(&trial)))
        return false;
    set_row(reader, row, start, stop, ROW_ARRAY);
    *reader = trial;
    reader->next = stop + 1;
    return true;
}

/* Reads the literal at text, after any opening brackets. */
static bool read_literal(struct row_reader *reader, struct text_row *row,
                         const char *text, bool is_in_code)
{
    const char *end = get_line_end(reader);
    int depth = 0;
    for (; text < end && is_in_set(*text, OPENING_BRACKETS " \t"); text++)
        depth += is_in_set(*text, OPENING_BRACKETS);
    if (text < end && is_in_set(*text, QUOTES) &&
        read_first_string(reader, row, text, is_in_code || depth))
        return true;
    if (!depth ||
        !read_array_row(reader, row, text, depth > 1 || reader->is_in_array))
        return false;
    row->is_first_in_array = depth > 1;
    return true;
}

static bool read_rest_of_line(struct row_reader *reader, struct text_row *row)
{
    const char *text = reader->next;
    const char quote = reader->open_quote;
    reader->next = nullptr;
    reader->open_quote = '\0';
    if (quote)
        return read_string_row(reader, row, text, quote);
    text = skip_set(text, get_line_end(reader), " \t,+" CLOSING_BRACKETS);
    return read_literal(reader, row, text, true);
}

/* Returns the start of the contents if a multiline string opens at text. */
static const char *open_multiline_string(struct row_reader *reader,
                                         const char *text)
{
    static const char *const delimiters[] = {"\"\"\"", "'''", "`", "\""};
    const char *end = get_line_end(reader);
    text = skip_set(text, end, OPENING_BRACKETS);
    for (size_t i = 0; i < sizeof delimiters / sizeof *delimiters; i++) {
        if (!starts_with(text, end, delimiters[i]))
            continue;
        text += strlen(delimiters[i]);
        if (memchr(text, *delimiters[i], (size_t)(end - text)))
            return nullptr;
        reader->terminator = delimiters[i];
        return text;
    }
    return nullptr;
}

static void read_multiline_string_row(struct row_reader *reader,
                                      struct text_row *row, const char *start)
{
    const char *end = get_line_end(reader);
    const char *stop = start;
    while (stop < end && !starts_with(stop, end, reader->terminator))
        stop++;
    if (stop < end)
        reader->terminator = nullptr;
    else if (starts_with(start, end, "\\") && start + 1 == end)
        stop = start;
    /* If the string has no cells on this line, the row is the surrounding code.
     */
    if (skip_set(start, stop, " \t") == stop)
        set_row(reader, row, reader->line.text, end, ROW_PLAIN);
    else
        set_row(reader, row, start, stop, ROW_PLAIN);
}

static void read_start_of_line(struct row_reader *reader, struct text_row *row)
{
    const char *end = get_line_end(reader);
    const char *start = line_trim(reader->line).text;
    if (reader->terminator) {
        read_multiline_string_row(reader, row, reader->line.text);
        return;
    }
    const char *text = skip_code(start, end);
    const bool has_assignment =
        find_set(start, text, "=") < text && is_in_set(text[-1], "= (rR");
    if (end - text > 2 && is_in_set(*text, "-+,") && text[1] == ' ')
        text += 2;
    if (read_literal(reader, row, text, text > start))
        return;
    const char *contents =
        has_assignment ? open_multiline_string(reader, text) : nullptr;
    if (contents)
        read_multiline_string_row(reader, row, contents);
    else if (has_assignment && find_set(text, end, ",") < end)
        set_row(reader, row, text, end, ROW_PLAIN);
    else
        set_row(reader, row, reader->line.text, end, ROW_PLAIN);
}

bool row_reader_read_row(struct row_reader *reader, struct text_row *row)
{
    if (reader->next && read_rest_of_line(reader, row))
        return true;
    if (reader->line.size) {
        const char *end = get_line_end(reader);
        reader->is_in_array = is_in_set(end[-1], "[{") ||
                              (end[-1] == ',' && reader->line.size > 1 &&
                               is_in_set(end[-2], "]}"));
    }
    if (!line_reader_read_line(&reader->lines, &reader->line))
        return false;
    if (reader->is_verbatim)
        set_row(reader, row, reader->line.text, get_line_end(reader),
                ROW_PLAIN);
    else
        read_start_of_line(reader, row);
    return true;
}
