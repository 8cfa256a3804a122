#include "mapfile/native/tokenizer.h"

#include "base/text.h"
#include "mapfile/native/attribute_text.h"

#include <string.h>

struct source_location tokenizer_get_location(const struct tokenizer *tokenizer)
{
    return line_get_location(tokenizer->line,
                             (size_t)(tokenizer->token - tokenizer->text));
}

static size_t get_separator_length(const struct tokenizer *tokenizer,
                                   const char *text)
{
    return get_whitespace_length(text, tokenizer->text + tokenizer->line.size);
}

static void skip_whitespace(struct tokenizer *tokenizer)
{
    for (size_t size;
         (size = get_separator_length(tokenizer, tokenizer->remainder));)
        tokenizer->remainder += size;
}

const char *tokenizer_read_token(struct tokenizer *tokenizer)
{
    char *end = tokenizer->remainder;
    while (*end > ' ' || (*end && !get_separator_length(tokenizer, end)))
        end++;
    tokenizer->token = tokenizer->remainder;
    tokenizer->remainder = end;
    skip_whitespace(tokenizer);
    *end = '\0';
    return tokenizer->token;
}

bool tokenizer_read_quoted(struct tokenizer *tokenizer)
{
    char *end = strchr(tokenizer->remainder + 1, '"');
    tokenizer->token = tokenizer->remainder;
    if (!end)
        return TOKENIZER_SET_ERROR(tokenizer, "missing closing quote in %.60s",
                                   tokenizer->token);
    tokenizer->token++;
    tokenizer->remainder = end + 1;
    skip_whitespace(tokenizer);
    *end = '\0';
    return true;
}

const char *tokenizer_read_remainder(struct tokenizer *tokenizer)
{
    tokenizer->token = tokenizer->remainder;
    tokenizer->remainder += strlen(tokenizer->remainder);
    return tokenizer->token;
}

bool tokenizer_read_name(struct tokenizer *tokenizer, const char *kind)
{
    struct error cause;
    return text_check_name(kind, tokenizer_read_token(tokenizer), &cause) ||
           TOKENIZER_SET_ERROR(tokenizer, "%s", cause.message);
}

bool tokenizer_parse_count(const struct tokenizer *tokenizer, const char *name,
                           const char *text, int max, int32_t *count)
{
    int64_t value = 0;
    struct error cause;
    const bool is_valid =
        parse_named_integer(name, text, 1, max, &value, &cause);
    *count = (int32_t)value;
    return is_valid || TOKENIZER_SET_ERROR(tokenizer, "%s", cause.message);
}

bool tokenizer_read_species(struct tokenizer *tokenizer, int *species)
{
    *species = ruleset_find_species(tokenizer->builder->rules,
                                    tokenizer_read_token(tokenizer));
    if (*species >= 0)
        return true;
    struct error cause;
    set_unknown_species_error(tokenizer->builder->rules, &cause,
                              tokenizer->token);
    return TOKENIZER_SET_ERROR(tokenizer, "%s", cause.message);
}

bool tokenizer_read_player(struct tokenizer *tokenizer)
{
    if (!*tokenizer->remainder ||
        tokenizer->remainder[strcspn(tokenizer->remainder, "= \t")] == '=')
        return true;
    tokenizer->player_index = world_find_player(
        &tokenizer->builder->level->world, tokenizer_read_token(tokenizer));
    return tokenizer->player_index >= 0 ||
           TOKENIZER_SET_ERROR(
               tokenizer,
               "unknown player '%.60s': no player directive declares it",
               tokenizer->token);
}

bool tokenizer_read_point(struct tokenizer *tokenizer, struct point *position)
{
    const struct grid *tiles = tokenizer->terrain.cells
                                   ? &tokenizer->terrain
                                   : &tokenizer->builder->level->world.tiles;
    int x;
    int y;
    *position = NO_POINT;
    if (parse_int_pair(tokenizer_read_token(tokenizer), 0, WORLD_MAX_SIDE, &x,
                       &y))
        *position = point_make(x, y);
    return grid_contains(tiles, *position) ||
           TOKENIZER_SET_ERROR(
               tokenizer,
               "invalid position '%.60s'; expected X,Y from 0,0 to %d,%d",
               tokenizer->token, tiles->width - 1, tiles->height - 1);
}

bool tokenizer_allow_missing_mind(struct tokenizer *tokenizer, const char *name)
{
    if (!tokenizer->builder->report->is_saved_state)
        return false;
    if (!tokenizer->has_missing_mind) {
        builder_append_warning(
            tokenizer->builder,
            "mind '%.60s' is not registered (see --bot); its actors use "
            "their default minds, and its players the keyboard",
            name);
    }
    tokenizer->has_missing_mind = true;
    return true;
}

bool tokenizer_set_attribute_error(const struct tokenizer *tokenizer,
                                   const char *names)
{
    return TOKENIZER_SET_ERROR(tokenizer,
                               "invalid attribute '%.60s'; expected "
                               "NAME=VALUE, where NAME is one of: %s",
                               tokenizer->token, names);
}

static bool set_unknown_attribute_error(struct tokenizer *tokenizer,
                                        const struct attribute *attributes)
{
    char names[sizeof(struct error)] = "";
    for (const struct attribute *attribute = attributes; attribute->name;
         attribute++)
        text_append(names, sizeof names, "%s%s", *names ? ", " : "",
                    attribute->name);
    return tokenizer_set_attribute_error(tokenizer, names);
}

static bool read_attribute(struct tokenizer *tokenizer,
                           const struct attribute *attributes, void *record)
{
    struct level_builder *builder = tokenizer->builder;
    const char *token = tokenizer_read_token(tokenizer);
    const size_t size = strcspn(token, "=");
    const struct attribute *attribute = attributes;
    while (attribute->name && (*attribute->name != *token ||
                               strncmp(attribute->name, token, size) != 0 ||
                               attribute->name[size]))
        attribute++;
    if (!attribute->name || !token[size])
        return set_unknown_attribute_error(tokenizer, attributes);

    const struct attribute_scope scope = {&builder->level->world,
                                          builder->request->registry,
                                          tokenizer->player_index};
    struct error cause;
    tokenizer->token = token + size + 1;
    if (!attribute_parse(attribute, record, tokenizer->token, &scope, &cause))
        return (attribute->kind == ATTRIBUTE_MIND &&
                tokenizer_allow_missing_mind(tokenizer, tokenizer->token)) ||
               TOKENIZER_SET_ERROR(tokenizer, "%s", cause.message);
    if (attribute->kind == ATTRIBUTE_MIND)
        builder_record_used_mind(
            builder->report,
            (int)attribute_get_value(attribute, record, &scope));
    return true;
}

bool tokenizer_read_attributes(struct tokenizer *tokenizer,
                               const struct attribute *attributes, void *record)
{
    const char *previous_token = tokenizer->token;
    while (*tokenizer->remainder)
        if (!read_attribute(tokenizer, attributes, record))
            return false;
    tokenizer->token = previous_token;
    return true;
}

bool tokenizer_has_point(const struct tokenizer *tokenizer)
{
    const char *x_end =
        tokenizer->remainder + strspn(tokenizer->remainder, "0123456789");
    if (x_end == tokenizer->remainder || *x_end != ',')
        return false;
    const char *y_end = x_end + 1 + strspn(x_end + 1, "0123456789");
    return y_end > x_end + 1 && get_separator_length(tokenizer, y_end);
}

bool tokenizer_start_line(struct tokenizer *tokenizer, struct line_slice line)
{
    if (line.size >= sizeof tokenizer->text)
        return error_set_at(&tokenizer->builder->line_reader,
                            line_get_location(line, 0),
                            "line length %zu exceeds the limit of %zu bytes",
                            line.size, sizeof tokenizer->text - 1);
    tokenizer->line = line;
    tokenizer->player_index = 0;
    tokenizer->remainder = memcpy(tokenizer->text, line.text, line.size);
    tokenizer->text[line.size] = '\0';
    skip_whitespace(tokenizer);
    tokenizer_read_token(tokenizer);
    return true;
}
