#include "base/json.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void write_quoted(FILE *output, const char *text)
{
    putc_unlocked('"', output);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            putc_unlocked('\\', output);
        putc_unlocked(*text, output);
    }
    putc_unlocked('"', output);
}

void json_begin_value(struct json_writer *json, const char *key)
{
    if (json->needs_comma)
        putc_unlocked(',', json->output);
    json->needs_comma = true;
    if (key) {
        write_quoted(json->output, key);
        putc_unlocked(':', json->output);
    }
}

static void write_bracket(struct json_writer *json, char bracket,
                          bool is_closing)
{
    putc_unlocked(bracket, json->output);
    json->needs_comma = is_closing;
}

void json_begin_object(struct json_writer *json, const char *key)
{
    json_begin_value(json, key);
    write_bracket(json, '{', false);
}

void json_end_object(struct json_writer *json)
{
    write_bracket(json, '}', true);
}

void json_begin_array(struct json_writer *json, const char *key)
{
    json_begin_value(json, key);
    write_bracket(json, '[', false);
}

void json_end_array(struct json_writer *json)
{
    write_bracket(json, ']', true);
}

void json_write_null(struct json_writer *json, const char *key)
{
    json_begin_value(json, key);
    fputs("null", json->output);
}

void json_write_bool(struct json_writer *json, const char *key, bool value)
{
    json_begin_value(json, key);
    fputs(value ? "true" : "false", json->output);
}

void json_write_int(struct json_writer *json, const char *key, int64_t value)
{
    json_begin_value(json, key);
    char digits[TEXT_INT64_SIZE];
    fwrite(digits, 1, (size_t)(format_int64(digits, value) - digits),
           json->output);
}

static bool is_printable_ascii(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

void json_write_string(struct json_writer *json, const char *key,
                       const char *text)
{
    if (!text) {
        json_write_null(json, key);
        return;
    }
    json_begin_value(json, key);
    if (is_printable_ascii(text)) { /* avoids an allocation */
        write_quoted(json->output, text);
        return;
    }
    const size_t size = strlen(text) + 1;
    char *sanitized = alloc_zeroed(size, 1);
    write_quoted(json->output, text_sanitize(sanitized, size, text, true));
    free(sanitized);
}
