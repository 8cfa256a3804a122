/* The parser for world files, whose format is specified in bodyhop(5). */
#ifndef MAPFILE_NATIVE_PARSER_H
#define MAPFILE_NATIVE_PARSER_H

#include "mapfile/builder.h"

constexpr int MAX_TEXT_LENGTH = 1000; /* bytes in a title, hint or label */

/* Parses the file into builder. On success the caller calls
 * placement_finish_level(). */
[[nodiscard]] bool parser_parse_world(struct level_builder *builder);

#endif
