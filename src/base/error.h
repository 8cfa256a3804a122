/* An error message, which the caller prints or displays. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdio.h>

struct error {
    char message[2048];
};

/* Formats `error->message`, which may itself be an argument. Returns false, to
 * allow `return error_set(...)`. */
[[gnu::format(printf, 2, 3)]]
bool error_set(struct error *error, const char *format, ...);

/* Like error_set(), but appends to the message. */
[[gnu::format(printf, 2, 3)]]
bool error_append(struct error *error, const char *format, ...);

/* Prints `text` with control characters replaced, prefixed by the program name
 * unless it starts with FILE:LINE:COLUMN. */
void error_print(FILE *output, const char *text);

#endif
