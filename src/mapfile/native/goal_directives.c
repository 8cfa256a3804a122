#include "mapfile/native/goal_directives.h"

#include "base/text.h"
#include "world/mechanics/goals.h"

#include <string.h>

static const char *const argument_syntax[] = {
    [GOAL_ARGUMENT_NONE] = "",
    [GOAL_ARGUMENT_SPECIES] = "=SPECIES",
    [GOAL_ARGUMENT_COUNT] = "=N",
    [GOAL_ARGUMENT_SECONDS] = "=SECONDS"};

/* Returns the kind whose syntax `token` has, or -1. */
static int find_goal_kind(const char *token, bool is_loss)
{
    const size_t length = strcspn(token, "=");
    for (int kind = 0; kind < GOAL_KIND_COUNT; kind++) {
        const struct goal_type *type = &goal_types[kind];
        if (type->is_loss == is_loss && strlen(type->name) == length &&
            strncmp(type->name, token, length) == 0 &&
            token[length] == argument_syntax[type->argument][0])
            return kind;
    }
    return -1;
}

static bool set_unknown_goal_error(const struct tokenizer *tokenizer,
                                   bool is_loss)
{
    char names[GOAL_TEXT_SIZE] = "";
    for (int kind = 0; kind < GOAL_KIND_COUNT; kind++)
        if (goal_types[kind].is_loss == is_loss)
            text_append(names, sizeof names, "%s%s%s", *names ? ", " : "",
                        goal_types[kind].name,
                        argument_syntax[goal_types[kind].argument]);
    return TOKENIZER_SET_ERROR(
        tokenizer, "%s: invalid condition '%.60s'; expected one of: %s",
        is_loss ? "lose" : "win", tokenizer->token, names);
}

static bool parse_goal_value(const struct tokenizer *tokenizer,
                             struct goal *goal)
{
    const struct goal_type *type = &goal_types[goal->kind];
    const struct ruleset *rules = tokenizer->builder->rules;
    if (type->argument == GOAL_ARGUMENT_NONE)
        return true;
    const char *text = tokenizer->token + strlen(type->name) + 1;
    if (type->argument == GOAL_ARGUMENT_SPECIES) {
        struct error cause;
        goal->value = ruleset_find_species(rules, text);
        return goal->value >= 0 ||
               set_unknown_species_error(rules, &cause, text) ||
               TOKENIZER_SET_ERROR(tokenizer, "%s: %s", type->name,
                                   cause.message);
    }
    const int max = type->argument == GOAL_ARGUMENT_COUNT ? WORLD_MAX_ACTORS
                                                          : GOAL_MAX_SECONDS;
    return tokenizer_parse_count(tokenizer, type->name, text, max,
                                 &goal->value);
}

bool directive_parse_goals(struct tokenizer *tokenizer)
{
    struct goal_list *goals = &tokenizer->builder->goals;
    const bool is_loss = strcmp(tokenizer->token, "lose") == 0;
    const char *token = tokenizer_read_token(tokenizer);
    do {
        struct goal goal = {.kind = find_goal_kind(token, is_loss)};
        if (goal.kind < 0)
            return set_unknown_goal_error(tokenizer, is_loss);
        if (!parse_goal_value(tokenizer, &goal))
            return false;
        if (goals->count == GOAL_MAX)
            return TOKENIZER_SET_ERROR(
                tokenizer,
                "'%.60s' exceeds the limit of %d win and lose conditions",
                token, GOAL_MAX);
        goals->items[goals->count++] = goal;
    } while (*(token = tokenizer_read_token(tokenizer)));
    return true;
}

/* Parses a directive whose only valid argument is `expected`. */
static bool parse_crowd_rule(struct tokenizer *tokenizer, const char *expected,
                             bool *rule)
{
    const char *directive = tokenizer->token;
    *rule = true;
    return strcmp(tokenizer_read_token(tokenizer), expected) == 0 ||
           TOKENIZER_SET_ERROR(tokenizer,
                               "%s: invalid value '%.60s'; expected '%s'",
                               directive, tokenizer->token, expected);
}

bool directive_parse_exits(struct tokenizer *tokenizer)
{
    return parse_crowd_rule(tokenizer, "all",
                            &tokenizer->builder->crowd_rules.has_open_exits);
}

bool directive_parse_goal_renewal(struct tokenizer *tokenizer)
{
    return parse_crowd_rule(tokenizer, "renew",
                            &tokenizer->builder->crowd_rules.renews_goals);
}

bool directive_parse_lives(struct tokenizer *tokenizer)
{
    return tokenizer_parse_count(
        tokenizer, "lives", tokenizer_read_token(tokenizer), GOAL_MAX_LIVES,
        &tokenizer->builder->goals.initial_lives);
}
