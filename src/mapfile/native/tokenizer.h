/* Splits a world-file line into tokens, and holds the state shared by the
 * directive handlers. */
#ifndef MAPFILE_NATIVE_TOKENIZER_H
#define MAPFILE_NATIVE_TOKENIZER_H

#include "mapfile/native/definitions.h"
#include "mapfile/native/parser.h"

struct tokenizer {
    struct level_builder *builder;
    struct grid terrain; /* owned until the level is initialized */
    struct definition_list definitions;
    int maze_width, maze_height;
    uint32_t max_id; /* upper bound of an id attribute */
    /* Counts of the nest directives applied, and of the directives skipped
     * because the grid has no matching glyph. */
    int nest_count, skipped_count;
    bool has_missing_mind;
    int player_index; /* of the player that the current line describes */

    /* The current line. Tokens are null-terminated in place in text. */
    struct line_slice line;
    char text[MAX_TEXT_LENGTH + 64];
    char *remainder;
    const char *token; /* last token read; the location of errors */
};

/* Copies line and reads its first token. Reports an error if line is too
 * long. */
[[nodiscard]] bool tokenizer_start_line(struct tokenizer *tokenizer,
                                        struct line_slice line);

/* Returns true if the next token has the form X,Y and more text follows it. */
bool tokenizer_has_point(const struct tokenizer *tokenizer);

/* Returns the next token, or "" at the end of the line. */
const char *tokenizer_read_token(struct tokenizer *tokenizer);
/* The remainder must start with a double quote. Sets token to the text up to
 * the next one. */
[[nodiscard]] bool tokenizer_read_quoted(struct tokenizer *tokenizer);
/* Reads a name that text_check_name() accepts into tokenizer->token. `kind`
 * describes it in the error. */
[[nodiscard]] bool tokenizer_read_name(struct tokenizer *tokenizer,
                                       const char *kind);
/* Parses `text`, which is part of the last token, as an integer from 1 to
 * `max`. The error names the parameter `name`. */
[[nodiscard]] bool tokenizer_parse_count(const struct tokenizer *tokenizer,
                                         const char *name, const char *text,
                                         int max, int32_t *count);
[[nodiscard]] bool tokenizer_read_species(struct tokenizer *tokenizer,
                                          int *species);
/* Sets player_index from the next token if it is a player name rather than an
 * attribute; otherwise player_index stays 0. */
[[nodiscard]] bool tokenizer_read_player(struct tokenizer *tokenizer);
[[nodiscard]] bool tokenizer_read_point(struct tokenizer *tokenizer,
                                        struct point *position);

const char *tokenizer_read_remainder(struct tokenizer *tokenizer);

/* Parses the remaining tokens as NAME=VALUE attributes into record. */
struct attribute;
[[nodiscard]] bool tokenizer_read_attributes(struct tokenizer *tokenizer,
                                             const struct attribute *attributes,
                                             void *record);

/* Reports that the last token is not NAME=VALUE with a NAME from the list
 * `names`. Returns false. */
bool tokenizer_set_attribute_error(const struct tokenizer *tokenizer,
                                   const char *names);

/* Returns the location of the last token, at which TOKENIZER_SET_ERROR()
 * reports. */
struct source_location
tokenizer_get_location(const struct tokenizer *tokenizer);
#define TOKENIZER_SET_ERROR(tokenizer, ...)                                    \
    error_set_at(&(tokenizer)->builder->line_reader,                           \
                 tokenizer_get_location(tokenizer), __VA_ARGS__)

/* Returns true, and appends one warning per file, if the file is saved state,
 * which may name a bot that is not registered. */
[[nodiscard]] bool tokenizer_allow_missing_mind(struct tokenizer *tokenizer,
                                                const char *name);

#endif
