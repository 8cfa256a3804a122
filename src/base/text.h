/* UTF-8 conversion, and sanitizing of untrusted text for output. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/error.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <wchar.h>

/* Decodes the `*size` bytes at `bytes` as UTF-8, regardless of the locale, and
 * returns the character count. Stops after `max` characters or at an invalid
 * byte, and sets `*size` to the number of bytes consumed. */
size_t text_decode(const char *bytes, size_t *size, wchar_t *output,
                   size_t max);

static inline bool text_is_character_start(char byte)
{
    return (byte & 0xc0) != 0x80;
}

/* Buffer size for one UTF-8 character and its terminating null byte. */
constexpr int TEXT_CHARACTER_SIZE = 8;

/* Writes `codepoint` to `output` as a null-terminated UTF-8 string. */
void text_encode(wchar_t codepoint, char output[TEXT_CHARACTER_SIZE]);

/* Returns true for control characters, bidirectional formatting characters,
 * line separators and values above U+10FFFF. */
bool text_is_control(wchar_t codepoint);

/* Returns true if the current locale's encoding is UTF-8. */
bool text_is_locale_utf8(void);

/* Copies as many complete characters of `text` as fit in `size` bytes, and
 * returns `output`. Control characters (including newline), invalid bytes and,
 * unless `allow_utf8`, non-ASCII characters are replaced by '?'. */
char *text_sanitize(char *output, size_t size, const char *text,
                    bool allow_utf8);

/* Like text_sanitize() with `allow_utf8`, for at most `byte_count` `bytes`,
 * which need no null byte and may overlap `output`. */
char *text_sanitize_bytes(char *output, size_t size, const void *bytes,
                          size_t byte_count);

/* Writes `text` to `file`, sanitized for the current locale. */
void text_print(FILE *file, const char *text);

/* Formats `format` and the enclosing function's variadic arguments into
 * `array`. */
#define FORMAT_INTO(array, format)                                             \
    do {                                                                       \
        va_list arguments;                                                     \
        va_start(arguments, format);                                           \
        vsnprintf(array, sizeof(array), format, arguments);                    \
        va_end(arguments);                                                     \
    } while (0)

/* Appends to `text`, a buffer of `size` bytes, truncating on overflow. */
[[gnu::format(printf, 3, 4)]]
void text_append(char *text, size_t size, const char *format, ...);

constexpr int TEXT_NAME_MAX_LENGTH = 20;

/* Returns the length of the prefix of `text` that is valid in the name of a bot
 * or a player. Such a name needs no quoting in a world file, JSON or CSV. */
size_t text_get_name_length(const char *text);

/* Returns false and sets `error` if `name` is empty, exceeds
 * TEXT_NAME_MAX_LENGTH or has an invalid character. `kind`, such as "player",
 * labels it in the error message. */
[[nodiscard]] bool text_check_name(const char *kind, const char *name,
                                   struct error *error);

/* Buffer size for any int64_t in decimal, without a null byte. */
constexpr int TEXT_INT64_SIZE = 20;

/* Writes `number` in decimal, without a null byte, and returns the end of the
 * text. Several times faster than sprintf(). */
char *format_int64(char *output, int64_t number);

/* Each parses all of `text` as decimal. Whitespace, a '+' sign or a value
 * outside the range makes it return false. */
[[nodiscard]] bool parse_int64(const char *text, int64_t min, int64_t max,
                               int64_t *number);
[[nodiscard]] bool parse_uint64(const char *text, uint64_t *number);
[[nodiscard]] bool parse_int_pair(const char *text, int min, int max, int *x,
                                  int *y);

#endif
