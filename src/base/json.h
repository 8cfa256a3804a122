/* A streaming JSON writer, which inserts the commas. In every function, `key`
 * is nullptr for an array element or the top-level value. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <stdint.h>
#include <stdio.h>

struct json_writer {
    FILE *output;
    bool needs_comma;
};

/* Writes `key`; the caller then writes one value to `output`. */
void json_begin_value(struct json_writer *json, const char *key);

void json_begin_object(struct json_writer *json, const char *key);
void json_end_object(struct json_writer *json);
void json_begin_array(struct json_writer *json, const char *key);
void json_end_array(struct json_writer *json);

void json_write_null(struct json_writer *json, const char *key);
void json_write_bool(struct json_writer *json, const char *key, bool value);
void json_write_int(struct json_writer *json, const char *key, int64_t value);

/* Writes null for a null `text`, and '?' for each control character or invalid
 * byte. */
void json_write_string(struct json_writer *json, const char *key,
                       const char *text);

#endif
