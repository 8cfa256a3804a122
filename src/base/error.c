#include "base/error.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool error_set(struct error *error, const char *format, ...)
{
    struct error result;
    FORMAT_INTO(result.message, format);
    *error = result;
    return false;
}

bool error_append(struct error *error, const char *format, ...)
{
    struct error suffix;
    FORMAT_INTO(suffix.message, format);
    return error_set(error, "%s%s", error->message, suffix.message);
}

static bool has_source_location(const char *text)
{
    char colon = '\0';
    sscanf(text, "%*[^:]:%*[0-9]:%*[0-9]%c", &colon);
    return colon == ':';
}

void error_print(FILE *output, const char *text)
{
    char *lines = alloc_string(text);
    char *tokenizer_state = nullptr;
    if (!has_source_location(text))
        fputs("bodyhop: ", output);
    for (char *line = strtok_r(lines, "\n", &tokenizer_state); line;
         line = strtok_r(nullptr, "\n", &tokenizer_state)) {
        text_print(output, line);
        fputc('\n', output);
    }
    free(lines);
}
