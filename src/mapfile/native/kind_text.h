/* Conversion between text and the attributes of species and tile directives. */
#ifndef MAPFILE_NATIVE_KIND_TEXT_H
#define MAPFILE_NATIVE_KIND_TEXT_H

#include "level/kinds.h"

/* Stores the value `text` in `kind`, and marks `attribute` as declared. Checks
 * neither that a glyph is unused nor that a mind exists. */
[[nodiscard]] bool kind_parse_attribute(struct ruleset *rules, struct kind kind,
                                        enum kind_attribute attribute,
                                        const char *text, struct error *error);

/* Writes the directive that declares `kind` to `line`, a buffer of `size`
 * bytes. */
void kind_format_directive(const struct ruleset *rules, struct kind kind,
                           char *line, size_t size);

/* Returns true if `glyph` can represent a kind in a grid. */
bool is_valid_kind_glyph(char glyph);

#endif
