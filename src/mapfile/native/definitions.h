/* The `species` and `tile` directives. They may refer to each other in any
 * order, so they are collected first and then resolved together. */
#ifndef MAPFILE_NATIVE_DEFINITIONS_H
#define MAPFILE_NATIVE_DEFINITIONS_H

#include "level/kinds.h"
#include "mapfile/line_reader.h"

struct tokenizer;

/* The zero value is an empty list. */
struct definition_list {
    int count;
    struct definition_line {
        struct line_slice line;
        struct kind kind;
        char name[KIND_NAME_SIZE];
        bool has_glyph;
        bool is_own_parent; /* like=NAME: modifies the built-in kind */
        struct source_location name_location;
        struct source_location value_locations[KIND_ATTRIBUTE_COUNT];
    } lines[SPECIES_MAX + TILE_MAX];
};

/* Appends the current line to tokenizer->definitions. */
[[nodiscard]] bool directive_parse_definition(struct tokenizer *tokenizer);

/* Applies tokenizer->definitions to the builder's ruleset, whose rule minds
 * must be declared, and then resolves the options that name them. */
[[nodiscard]] bool definitions_resolve(struct tokenizer *tokenizer);

/* Reports an error for a definition in a dungeon level, since the next level
 * would lack it. A save needs `allows_builtin_species`, for its modifier. */
[[nodiscard]] bool definitions_check_dungeon(const struct tokenizer *tokenizer,
                                             bool allows_builtin_species);

/* Reports an error if the initialized level is a dungeon, or could not be read
 * back after it is written. */
[[nodiscard]] bool definitions_check_level(const struct tokenizer *tokenizer);

#endif
