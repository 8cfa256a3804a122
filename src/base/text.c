#include "base/text.h"

#include "base/alloc.h"

#include <errno.h>
#include <iconv.h>
#include <langinfo.h>
#include <stdarg.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

static iconv_t open_converter(const char *to_encoding,
                              const char *from_encoding)
{
    iconv_t converter = iconv_open(to_encoding, from_encoding);
    if ((intptr_t)converter == -1) {
        fprintf(stderr, "bodyhop: cannot convert from %s to %s: %s\n",
                from_encoding, to_encoding, strerror(errno));
        exit(EXIT_FAILURE);
    }
    return converter;
}

/* Returns the number of bytes written to `output`, and sets `*size` to the
 * number of bytes read. */
static size_t convert_encoding(iconv_t converter, const void *bytes,
                               size_t *size, void *output, size_t capacity)
{
    union {
        const void *const_bytes;
        char *mutable_bytes;
    } input = {bytes};
    char *next = output;
    size_t remaining = *size;
    iconv(converter, &input.mutable_bytes, &remaining, &next, &capacity);
    *size -= remaining;
    return (size_t)(next - (char *)output);
}

size_t text_decode(const char *bytes, size_t *size, wchar_t *output, size_t max)
{
    /* Both encodings are stateless, so a converter needs no reset between
     * calls. */
    static iconv_t decoder;
    if (!decoder)
        decoder = open_converter("WCHAR_T", "UTF-8");
    return convert_encoding(decoder, bytes, size, output,
                            max * sizeof *output) /
           sizeof *output;
}

void text_encode(wchar_t codepoint, char output[TEXT_CHARACTER_SIZE])
{
    static iconv_t encoder;
    if (!encoder)
        encoder = open_converter("UTF-8", "WCHAR_T");
    size_t size = sizeof codepoint;
    output[convert_encoding(encoder, &codepoint, &size, output,
                            TEXT_CHARACTER_SIZE - 1)] = '\0';
}

bool text_is_control(wchar_t codepoint)
{
    static const struct {
        wchar_t first, last;
    } control_ranges[] = {
        {0x00, 0x1f},          /* C0 */
        {0x7f, 0x9f},          /* DEL and C1 */
        {0x61c, 0x61c},        /* Arabic letter mark */
        {0x200e, 0x200f},      /* directional marks */
        {0x2028, 0x202e},      /* separators, embeddings, overrides */
        {0x2066, 0x2069},      /* directional isolates */
        {0x110000, WCHAR_MAX}, /* outside Unicode */
    };
    for (int i = 0;
         i < COUNT_OF(control_ranges) && codepoint >= control_ranges[i].first;
         i++)
        if (codepoint <= control_ranges[i].last)
            return true;
    return false;
}

bool text_is_locale_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

/* Returns the byte count of the first character of `text`, or 1 for an invalid
 * byte. Sets `*is_printable`. */
static size_t classify_character(const char *text, bool allow_utf8,
                                 bool *is_printable)
{
    wchar_t codepoint = (unsigned char)*text;
    size_t size = 1;
    if (*text & 0x80) {
        size = strnlen(text, 4);
        text_decode(text, &size, &codepoint, 1);
    }
    *is_printable =
        size && !text_is_control(codepoint) && (allow_utf8 || size == 1);
    return size ? size : 1;
}

char *text_sanitize(char *output, size_t size, const char *text,
                    bool allow_utf8)
{
    size_t length = 0;
    while (*text) {
        bool is_printable;
        const size_t byte_count =
            classify_character(text, allow_utf8, &is_printable);
        if (length + (is_printable ? byte_count : 1) >= size)
            break;
        if (!is_printable)
            output[length++] = '?';
        for (size_t i = 0; is_printable && i < byte_count; i++)
            output[length++] = text[i];
        text += byte_count;
    }
    output[length] = '\0';
    return output;
}

char *text_sanitize_bytes(char *output, size_t size, const void *bytes,
                          size_t byte_count)
{
    char *text = alloc_check(strndup(bytes, byte_count));
    text_sanitize(output, size, text, true);
    free(text);
    return output;
}

void text_print(FILE *file, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *sanitized = alloc_zeroed(size, 1);
    fputs(text_sanitize(sanitized, size, text, text_is_locale_utf8()), file);
    free(sanitized);
}

size_t text_get_name_length(const char *text)
{
    return strspn(text, "abcdefghijklmnopqrstuvwxyz"
                        "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
}

bool text_check_name(const char *kind, const char *name, struct error *error)
{
    const size_t length = text_get_name_length(name);
    return (length && length <= TEXT_NAME_MAX_LENGTH && !name[length]) ||
           error_set(error,
                     "invalid %s name '%.40s': expected 1 to %d characters "
                     "from A-Z, a-z, 0-9, - and _",
                     kind, name, TEXT_NAME_MAX_LENGTH);
}

void text_append(char *text, size_t size, const char *format, ...)
{
    const size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

char *format_int64(char *output, int64_t number)
{
    if (number < 0)
        *output++ = '-';
    uint64_t remaining = number < 0 ? -(uint64_t)number : (uint64_t)number;
    char *end = output + 1;
    for (uint64_t limit = 10; limit <= remaining; limit *= 10)
        end++;
    for (char *digit = end; digit > output; remaining /= 10)
        *--digit = (char)('0' + remaining % 10);
    return end;
}

/* Both scanners return a pointer past the number, or nullptr if it is missing
 * or out of range. */
static const char *scan_digits(const char *text, uint64_t *number)
{
    const char *next = text;
    for (*number = 0; *next >= '0' && *next <= '9'; next++)
        if (ckd_mul(number, *number, 10) ||
            ckd_add(number, *number, *next - '0'))
            return nullptr;
    return next > text ? next : nullptr;
}

static const char *scan_integer(const char *text, int64_t min, int64_t max,
                                int64_t *number)
{
    const bool is_negative = *text == '-';
    uint64_t magnitude;
    const char *end = scan_digits(text + is_negative, &magnitude);
    if (!end || magnitude > INT64_MAX)
        return nullptr;
    *number = is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return *number >= min && *number <= max ? end : nullptr;
}

bool parse_int64(const char *text, int64_t min, int64_t max, int64_t *number)
{
    const char *end = scan_integer(text, min, max, number);
    return end && !*end;
}

bool parse_uint64(const char *text, uint64_t *number)
{
    const char *end = scan_digits(text, number);
    return end && !*end;
}

bool parse_int_pair(const char *text, int min, int max, int *x, int *y)
{
    int64_t first;
    int64_t second;
    const char *end = scan_integer(text, min, max, &first);
    if (!end || *end != ',' || !parse_int64(end + 1, min, max, &second))
        return false;
    *x = (int)first;
    *y = (int)second;
    return true;
}
