#include "mapfile/native/directives.h"

#include "base/text.h"
#include "level/attributes.h"
#include "mapfile/native/goal_directives.h"
#include "mapfile/native/rule_directive.h"
#include "mapfile/native/state_directives.h"
#include "mapgen/maze.h"

#include <string.h>

static bool parse_setting(struct tokenizer *tokenizer)
{
    struct level_builder *builder = tokenizer->builder;
    const char *directive = tokenizer->token;
    const char *value = tokenizer_read_remainder(tokenizer);
    struct error cause;
    if (strcmp(directive, "start") == 0)
        builder->start_location = tokenizer_get_location(tokenizer);
    if (strcmp(directive, "exit") == 0)
        builder->exit_location = tokenizer_get_location(tokenizer);
    if (strcmp(directive, "spawn") == 0)
        builder->spawn_location = tokenizer_get_location(tokenizer);
    return settings_apply(&builder->settings, directive, value, builder->rules,
                          builder->request->registry, &cause) ||
           TOKENIZER_SET_ERROR(tokenizer, "%s: %s", directive, cause.message);
}

static bool parse_mind(struct tokenizer *tokenizer)
{
    const char *equals = strrchr(tokenizer->remainder, '=');
    if (!equals ||
        minds_find(tokenizer->builder->request->registry,
                   tokenizer->builder->rules, equals + 1) >= 0 ||
        !tokenizer_allow_missing_mind(tokenizer, equals + 1))
        return parse_setting(tokenizer);
    tokenizer_read_remainder(tokenizer);
    return true;
}

static bool parse_maze(struct tokenizer *tokenizer)
{
    return parse_int_pair(tokenizer_read_token(tokenizer), MAZE_MIN_SIDE,
                          WORLD_MAX_SIDE, &tokenizer->maze_width,
                          &tokenizer->maze_height) ||
           TOKENIZER_SET_ERROR(tokenizer,
                               "invalid maze size '%.60s'; expected "
                               "WIDTH,HEIGHT, each from %d to %d",
                               tokenizer->token, MAZE_MIN_SIDE, WORLD_MAX_SIDE);
}

static bool read_text(struct tokenizer *tokenizer,
                      char sanitized[MAX_TEXT_LENGTH + 1])
{
    const char *text = tokenizer_read_remainder(tokenizer);
    if (!*text || strlen(text) > MAX_TEXT_LENGTH)
        return TOKENIZER_SET_ERROR(tokenizer,
                                   "text length is %zu bytes; expected 1 to %d",
                                   strlen(text), MAX_TEXT_LENGTH);
    text_sanitize(sanitized, MAX_TEXT_LENGTH + 1, text, true);
    return true;
}

static bool parse_title(struct tokenizer *tokenizer)
{
    struct level *level = tokenizer->builder->level;
    char text[MAX_TEXT_LENGTH + 1];
    if (!read_text(tokenizer, text))
        return false;
    free(level->title);
    level->title = alloc_string(text);
    return true;
}

static bool parse_annotation(struct tokenizer *tokenizer)
{
    char text[MAX_TEXT_LENGTH + 1];
    struct annotation annotation = {
        .kind = strcmp(tokenizer->token, "hint") == 0 ? ANNOTATION_HINT
                                                      : ANNOTATION_LABEL,
        .position = NO_POINT,
        .text = text};
    const bool has_position =
        annotation.kind == ANNOTATION_LABEL || tokenizer_has_point(tokenizer);
    if ((has_position &&
         !tokenizer_read_point(tokenizer, &annotation.position)) ||
        !read_text(tokenizer, text))
        return false;
    level_add_annotation(tokenizer->builder->level, annotation);
    return true;
}

/* Reports an error if the file has a level directive: the generator populates
 * each dungeon level without applying these directives. */
static bool check_not_dungeon(const struct tokenizer *tokenizer)
{
    return !tokenizer->builder->settings.depth ||
           TOKENIZER_SET_ERROR(tokenizer,
                               "directive '%s' cannot be combined with 'level'",
                               tokenizer->token);
}

static bool parse_rule(struct tokenizer *tokenizer)
{
    return check_not_dungeon(tokenizer) && directive_parse_rule(tokenizer);
}

static bool parse_ecology(struct tokenizer *tokenizer)
{
    tokenizer->builder->level->world.ecology.is_enabled = true;
    return check_not_dungeon(tokenizer) &&
           tokenizer_read_attributes(tokenizer, ecology_attributes,
                                     tokenizer->builder->level);
}

static bool parse_diet(struct tokenizer *tokenizer)
{
    struct ecology *ecology = &tokenizer->builder->level->world.ecology;
    int species;
    ecology->is_enabled = true;
    return check_not_dungeon(tokenizer) &&
           tokenizer_read_species(tokenizer, &species) &&
           tokenizer_read_attributes(tokenizer, diet_attributes,
                                     &ecology->diets[species]);
}

static bool parse_clock(struct tokenizer *tokenizer)
{
    return check_not_dungeon(tokenizer) &&
           tokenizer_read_attributes(tokenizer, clock_attributes,
                                     tokenizer->builder->level);
}

static bool parse_tally(struct tokenizer *tokenizer)
{
    return tokenizer_read_attributes(tokenizer, statistics_attributes,
                                     tokenizer->builder->level);
}

static bool parse_handmade(struct tokenizer *tokenizer)
{
    tokenizer->builder->level->is_edited = true;
    return true;
}

/* Ordered by frequency, because lookup is a linear search. A keyword that is
 * read in several passes has adjacent entries. */
static const struct directive {
    const char *keyword;
    enum parse_pass pass;
    bool (*parse)(struct tokenizer *tokenizer);
} directives[] = {
    {"actor", PASS_ACTORS, directive_parse_actor},
    {"under", PASS_TERRAIN, directive_parse_under},
    {"nest", PASS_WORLD, directive_parse_nest},
    {"fixture", PASS_WORLD, directive_parse_fixture},
    {"mechanics", PASS_WORLD, directive_parse_mechanics},
    {"bolt", PASS_WORLD, directive_parse_bolt},
    {"title", PASS_WORLD, parse_title},
    {"hint", PASS_WORLD, parse_annotation},
    {"label", PASS_WORLD, parse_annotation},
    {"species", PASS_DECLARATIONS, directive_parse_definition},
    {"tile", PASS_DECLARATIONS, directive_parse_definition},
    {"mind", PASS_SETTINGS, parse_mind},
    {"rule", PASS_DECLARATIONS, directive_declare_rule_mind},
    {"rule", PASS_TERRAIN, parse_rule},
    {"legend", PASS_SETTINGS, parse_setting},
    {"spawn", PASS_SETTINGS, parse_setting},
    {"start", PASS_SETTINGS, parse_setting},
    {"exit", PASS_SETTINGS, parse_setting},
    {"fog", PASS_SETTINGS, parse_setting},
    {"seed", PASS_SETTINGS, parse_setting},
    {"player", PASS_SETTINGS, parse_setting},
    {"level", PASS_SETTINGS, parse_setting},
    {"maze", PASS_SETTINGS, parse_maze},
    {"win", PASS_SETTINGS, directive_parse_goals},
    {"lose", PASS_SETTINGS, directive_parse_goals},
    {"lives", PASS_SETTINGS, directive_parse_lives},
    {"exits", PASS_SETTINGS, directive_parse_exits},
    {"goals", PASS_SETTINGS, directive_parse_goal_renewal},
    {"ecology", PASS_WORLD, parse_ecology},
    {"diet", PASS_WORLD, parse_diet},
    {"clock", PASS_WORLD, parse_clock},
    {"progress", PASS_WORLD, directive_parse_progress},
    {"tally", PASS_WORLD, parse_tally},
    {"history", PASS_WORLD, directive_parse_history},
    {"handmade", PASS_WORLD, parse_handmade},
    {"seen", PASS_WORLD, directive_parse_seen},
    {"spirit", PASS_SPIRIT, directive_parse_spirit},
};

static bool has_same_keyword_as_next(const struct directive *directive)
{
    return directive + 1 < directives + COUNT_OF(directives) &&
           strcmp(directive[0].keyword, directive[1].keyword) == 0;
}

static bool set_unknown_directive_error(struct tokenizer *tokenizer)
{
    char names[512] = "";
    for (int i = 0; i < COUNT_OF(directives); i++)
        if (!has_same_keyword_as_next(&directives[i]))
            text_append(names, sizeof names, "%s, ", directives[i].keyword);
    return TOKENIZER_SET_ERROR(
        tokenizer, "unknown directive '%.60s'; expected one of: %sgrid",
        tokenizer->token, names);
}

/* Returns the first entry for the keyword of `line`, or nullptr. */
static const struct directive *find_directive(struct line_slice line)
{
    for (int i = 0; i < COUNT_OF(directives); i++)
        if (line_starts_with_word(line, directives[i].keyword))
            return &directives[i];
    return nullptr;
}

uint64_t directives_get_passes(struct line_slice line)
{
    const struct directive *directive = find_directive(line);
    if (!directive)
        return BIT(PASS_DECLARATIONS);
    uint64_t passes = BIT(directive->pass);
    while (has_same_keyword_as_next(directive))
        passes |= BIT((++directive)->pass);
    return passes;
}

bool directives_parse_line(struct tokenizer *tokenizer, struct line_slice line,
                           enum parse_pass pass)
{
    const struct directive *directive = find_directive(line);
    while (directive && directive->pass < pass &&
           has_same_keyword_as_next(directive))
        directive++;
    if (directive && directive->pass != pass)
        return true;
    if (!tokenizer_start_line(tokenizer, line))
        return false;
    if (!directive)
        return set_unknown_directive_error(tokenizer);
    if (!directive->parse(tokenizer))
        return false;
    const char *trailing_text = tokenizer_read_remainder(tokenizer);
    return !*trailing_text ||
           TOKENIZER_SET_ERROR(tokenizer,
                               "unexpected text '%.60s' after the directive",
                               trailing_text);
}
