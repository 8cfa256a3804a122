#include "mapfile/line_reader.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdarg.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

static bool has_prefix(const char *text, const char *end, const char *prefix)
{
    for (; *prefix; prefix++, text++)
        if (text == end || *text != *prefix)
            return false;
    return true;
}

size_t get_whitespace_length(const char *text, const char *end)
{
    if (text == end || (signed char)*text > ' ')
        return 0;
    if (*text == ' ' || (*text >= '\t' && *text <= '\r'))
        return 1;
    return has_prefix(text, end, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE) : 0;
}

static struct line_slice trim_end(struct line_slice line)
{
    for (;;) {
        const char *end = line.text + line.size;
        if (line.size >= 1 && get_whitespace_length(end - 1, end))
            line.size -= 1;
        else if (line.size >= 2 && get_whitespace_length(end - 2, end) == 2)
            line.size -= 2;
        else
            return line;
    }
}

static struct line_slice trim_start(struct line_slice line)
{
    for (size_t size;
         (size = get_whitespace_length(line.text, line.text + line.size));) {
        line.text += size;
        line.size -= size;
    }
    return line;
}

struct line_slice line_trim(struct line_slice line)
{
    return trim_end(trim_start(line));
}

bool line_starts_with_word(struct line_slice line, const char *word)
{
    /* Fast path: reject on a mismatch of the first byte. */
    if (line.size && (signed char)*line.text > ' ' && *line.text != *word)
        return false;
    line = trim_start(line);
    const char *end = line.text + line.size;
    return has_prefix(line.text, end, word) &&
           (line.size == strlen(word) ||
            get_whitespace_length(line.text + strlen(word), end));
}

bool line_equals_word(struct line_slice line, const char *word)
{
    return line_starts_with_word(line, word) &&
           line_trim(line).size == strlen(word);
}

struct source_location line_get_location(struct line_slice line, size_t offset)
{
    struct source_location location = {line.number, 1};
    for (size_t i = 0; i < offset; i++)
        location.column += text_is_character_start(line.text[i]);
    return location;
}

bool line_reader_read_line(struct line_reader *reader, struct line_slice *line)
{
    const char *start = reader->next;
    const char *next = start;
    for (size_t size; (size = get_whitespace_length(next, reader->end));
         next += size) {
        if (*next == reader->newline) {
            reader->line_number++;
            start = next + 1;
        }
    }
    if (next == reader->end)
        return false;
    const char *line_end =
        memchr(next, reader->newline, (size_t)(reader->end - next));
    reader->next = line_end ? line_end + 1 : reader->end;
    *line = trim_end((struct line_slice){
        start, (size_t)((line_end ? line_end : reader->end) - start),
        ++reader->line_number});
    return true;
}

bool error_set_at(const struct line_reader *reader,
                  struct source_location location, const char *format, ...)
{
    struct error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    if (!location.line)
        return error_set(reader->error, "%s: %s", reader->name, cause.message);
    /* START_OF_FILE in a later level of a campaign is that level's start. */
    if (location.line <= reader->line_offset)
        location.line = reader->line_offset + 1;
    return error_set(reader->error, "%s:%d:%d: %s", reader->name, location.line,
                     location.column, cause.message);
}

static struct source_location get_byte_location(struct line_reader reader,
                                                const char *byte)
{
    struct line_slice line;
    while (line_reader_read_line(&reader, &line))
        if (byte < reader.next)
            return line_get_location(line, (size_t)(byte - line.text));
    return START_OF_FILE;
}

/* Returns the first byte in [text, end) that is not valid UTF-8, or nullptr. */
static const char *find_invalid_utf8(const char *text, const char *end)
{
    while (text < end) {
        wchar_t codepoints[2048];
        uint64_t words[4] = {UINT64_MAX};
        if (end - text >= (ptrdiff_t)sizeof words)
            memcpy(words, text, sizeof words);
        size_t size = sizeof words;
        if ((words[0] | words[1] | words[2] | words[3]) &
            UINT64_C(0x8080808080808080)) {
            size = (size_t)(end - text);
            size = size < COUNT_OF(codepoints) ? size : COUNT_OF(codepoints);
            if (!text_decode(text, &size, codepoints, COUNT_OF(codepoints)))
                return text;
        }
        text += size;
    }
    return nullptr;
}

static bool check_encoding(const struct line_reader *reader)
{
    if (has_prefix(reader->next, reader->end, "\xff\xfe") ||
        has_prefix(reader->next, reader->end, "\xfe\xff"))
        return error_set_at(
            reader, START_OF_FILE,
            "byte-order mark indicates UTF-16 or UTF-32; expected UTF-8");
    const char *invalid_byte =
        memchr(reader->next, 0, (size_t)(reader->end - reader->next));
    if (invalid_byte)
        return error_set_at(
            reader, get_byte_location(*reader, invalid_byte),
            "byte 0x00 indicates a binary file; expected UTF-8 text");
    invalid_byte = find_invalid_utf8(reader->next, reader->end);
    if (invalid_byte)
        return error_set_at(reader, get_byte_location(*reader, invalid_byte),
                            "byte 0x%02X is not UTF-8; save the text as UTF-8",
                            (unsigned char)*invalid_byte);
    return true;
}

void line_reader_skip_byte_order_mark(struct line_reader *reader)
{
    if (has_prefix(reader->next, reader->end, BYTE_ORDER_MARK))
        reader->next += strlen(BYTE_ORDER_MARK);
}

bool line_reader_open(struct line_reader *reader, const struct source *source,
                      struct error *error)
{
    const char *text = source->size ? source->text : "";
    *reader = (struct line_reader){
        .name = source->name,
        .next = text,
        .end = text + source->size,
        .newline = memchr(text, '\n', source->size) ? '\n' : '\r',
        .line_number = source->line_offset,
        .line_offset = source->line_offset,
        .error = error};
    line_reader_skip_byte_order_mark(reader);
    struct line_reader lookahead = *reader;
    if (!line_reader_read_line(&lookahead, &(struct line_slice){}))
        return error_set_at(reader, START_OF_FILE, "the file is empty");
    return source->is_validated || check_encoding(reader);
}
