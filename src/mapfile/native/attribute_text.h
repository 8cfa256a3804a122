/* Parses and formats the NAME=VALUE text of attributes. */
#ifndef MAPFILE_NATIVE_ATTRIBUTE_TEXT_H
#define MAPFILE_NATIVE_ATTRIBUTE_TEXT_H

#include "base/error.h"
#include "level/attributes.h"

constexpr int WORLD_FORMAT_VERSION = 1;

/* Parses text as an integer from min to max. The error names the parameter
 * `name`. */
[[nodiscard]] bool parse_named_integer(const char *name, const char *text,
                                       int64_t min, int64_t max, int64_t *value,
                                       struct error *error);

/* Parses text into the field of record that attribute describes. For a mind
 * that is not in registry, stores MIND_UNRESOLVED, sets error and returns
 * false; the caller may ignore that failure. */
[[nodiscard]] bool attribute_parse(const struct attribute *attribute,
                                   void *record, const char *text,
                                   const struct attribute_scope *scope,
                                   struct error *error);

/* Writes " NAME=VALUE" to output for each attribute in which record differs
 * from defaults, or for all if defaults is nullptr. Returns the end of the
 * output, which is not null-terminated. */
char *attributes_write(char *output, const struct attribute *attributes,
                       const void *record, const void *defaults,
                       const struct attribute_scope *scope);

/* Writes " NAME=VALUE" for one `attribute` of `record`, and returns the end of
 * the text. */
char *attribute_write(char *output, const struct attribute *attribute,
                      const void *record, const struct attribute_scope *scope);
char *attributes_write_point(char *output, struct point position);

/* Returns checksum updated with the size bytes of line. */
uint64_t attributes_update_checksum(uint64_t checksum, const char *line,
                                    size_t size);

#endif
