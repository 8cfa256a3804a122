#include "minds/rules/syntax.h"

#include "base/text.h"
#include "minds/lookup.h"

#include <string.h>

enum operand_kind {
    OPERAND_NONE,
    OPERAND_NUMBER,
    OPERAND_TARGET,
    OPERAND_PHASE,
    OPERAND_FLAGS,
    OPERAND_TURN,
    OPERAND_MIND
};

static const struct term_syntax {
    const char *keyword;
    const char *placeholder; /* shown in error messages */
    enum operand_kind operand_kind;
    int max; /* upper bound of an OPERAND_NUMBER */
} term_syntaxes[RULE_OPCODE_COUNT] = {
    [CONDITION_CHANCE] = {"chance", "=PERCENT", OPERAND_NUMBER, 100},
    [CONDITION_BUMPED] = {"bumped", "", OPERAND_NONE, 0},
    [CONDITION_HURT] = {"hurt", "", OPERAND_NONE, 0},
    [CONDITION_SEES] = {"sees", "=THING", OPERAND_TARGET, 0},
    [CONDITION_NEAR] = {"near", "=THING", OPERAND_TARGET, 0},
    [CONDITION_AHEAD] = {"ahead", "=THING", OPERAND_TARGET, 0},
    [CONDITION_STATE] = {"state", "=N", OPERAND_NUMBER, RULE_MAX_STATE},
    [CONDITION_PHASE] = {"phase", "=FIRST-LAST/PERIOD", OPERAND_PHASE, 0},
    [ACTION_PRESS] = {"press", "=FLAGS", OPERAND_FLAGS, 0},
    [ACTION_STATE] = {"state", "=N", OPERAND_NUMBER, RULE_MAX_STATE},
    [ACTION_FORWARD] = {"forward", "", OPERAND_NONE, 0},
    [ACTION_TURN] = {"turn", "=DIRECTION", OPERAND_TURN, 0},
    [ACTION_CHASE] = {"chase", "=THING", OPERAND_TARGET, 0},
    [ACTION_FLEE] = {"flee", "=THING", OPERAND_TARGET, 0},
    [ACTION_AS] = {"as", "=MIND", OPERAND_MIND, 0},
};

static const char *const turn_names[] = {
    [TURN_LEFT] = "left", [TURN_RIGHT] = "right", [TURN_RANDOM] = "random"};

/* Returns the name of the value of an OPERAND_TARGET or OPERAND_TURN, or "" if
 * `value` is unused. */
static const char *get_value_name(const struct ruleset *rules,
                                  enum operand_kind kind, int value)
{
    static const char *const role_names[] = {"player", "enemy", "prey"};
    if (kind == OPERAND_TURN)
        return turn_names[value];
    if (value >= TARGET_FIRST_SPECIES)
        return rules->species[value - TARGET_FIRST_SPECIES].name;
    return value >= TARGET_PLAYER ? role_names[value - TARGET_PLAYER]
                                  : rules->tiles[value].name;
}

static bool parse_name(struct rule_term *term, const char *text,
                       const struct ruleset *rules, struct error *error)
{
    const struct term_syntax *syntax = &term_syntaxes[term->opcode];
    const int value_count = syntax->operand_kind == OPERAND_TURN
                                ? COUNT_OF(turn_names)
                                : TARGET_FIRST_SPECIES + rules->species_count;
    error_set(error, "invalid %s='%.60s'; expected one of: ", syntax->keyword,
              text);
    for (int value = 0; value < value_count; value++) {
        const char *name = get_value_name(rules, syntax->operand_kind, value);
        if (!*name)
            continue;
        term->operand = (uint16_t)value;
        if (strcmp(name, text) == 0)
            return true;
        error_append(error, "%s%s", value ? ", " : "", name);
    }
    return false;
}

static bool parse_number(struct rule_term *term, const char *text,
                         struct error *error)
{
    const struct term_syntax *syntax = &term_syntaxes[term->opcode];
    int64_t number;
    if (!parse_int64(text, 0, syntax->max, &number))
        return error_set(error,
                         "invalid %s='%.60s'; expected an integer from 0 to %d",
                         syntax->keyword, text, syntax->max);
    term->operand = (uint16_t)number;
    return true;
}

static bool parse_phase(struct rule_term *term, const char *text,
                        struct error *error)
{
    char digits[3][8];
    int length = 0;
    int64_t first;
    int64_t last;
    int64_t period;
    if (sscanf(text, "%7[0-9]-%7[0-9]/%7[0-9]%n", digits[0], digits[1],
               digits[2], &length) != 3 ||
        text[length] || !parse_int64(digits[2], 1, UINT16_MAX, &period) ||
        !parse_int64(digits[1], 0, period - 1, &last) ||
        !parse_int64(digits[0], 0, last, &first))
        return error_set(error,
                         "invalid phase='%.60s'; expected FIRST-LAST/PERIOD in "
                         "ticks, with 0 <= FIRST <= LAST < PERIOD <= %d",
                         text, UINT16_MAX);
    term->operand = (uint16_t)first;
    term->last_tick = (uint16_t)last;
    term->period_ticks = (uint16_t)period;
    return true;
}

static bool parse_flags(struct rule_term *term, const char *text,
                        struct error *error)
{
    const int flags = parse_flag_letters(text, strlen(text));
    term->operand = (uint16_t)flags;
    return flags >= 0 ||
           error_set(error, "invalid press='%.60s'; expected letters of %s",
                     text, FLAG_LETTERS);
}

static bool parse_mind(struct rule_term *term, const char *text,
                       struct rule_scope scope, struct error *error)
{
    const struct mind_registry *registry = scope.registry;
    const int mind_index = minds_find(registry, scope.rules, text);
    if (mind_index < 0)
        return set_unknown_mind_error(error, text, registry, scope.rules);
    term->operand = (uint16_t)mind_index;
    /* The pilot and the bots require per-tick preprocessing of unbounded cost.
     */
    return (mind_index != registry->pilot_index &&
            (mind_index < registry->built_in_count ||
             mind_index >= FIRST_RULE_MIND)) ||
           error_set(error,
                     "invalid as='%.60s'; expected a rule mind, or a built-in "
                     "mind other than pilot",
                     text);
}

static bool parse_operand(struct rule_term *term, const char *text,
                          struct rule_scope scope, struct error *error)
{
    switch (term_syntaxes[term->opcode].operand_kind) {
    case OPERAND_NUMBER:
        return parse_number(term, text, error);
    case OPERAND_PHASE:
        return parse_phase(term, text, error);
    case OPERAND_FLAGS:
        return parse_flags(term, text, error);
    case OPERAND_MIND:
        return parse_mind(term, text, scope, error);
    default:
        return parse_name(term, text, scope.rules, error);
    }
}

bool rule_parse_term(struct rule_term *term, const char *text, bool is_action,
                     struct rule_scope scope, struct error *error)
{
    const int first_opcode = is_action ? ACTION_PRESS : 0;
    const int end_opcode = is_action ? RULE_OPCODE_COUNT : ACTION_PRESS;
    *term = (struct rule_term){.is_negated = !is_action && *text == '!'};
    const char *keyword = text + term->is_negated;
    const size_t length = strcspn(keyword, "=");
    const bool has_operand = keyword[length];
    for (int opcode = first_opcode; opcode < end_opcode; opcode++) {
        const struct term_syntax *syntax = &term_syntaxes[opcode];
        if (strncmp(syntax->keyword, keyword, length) != 0 ||
            syntax->keyword[length] ||
            has_operand != (syntax->operand_kind != OPERAND_NONE))
            continue;
        term->opcode = (enum rule_opcode)opcode;
        return !has_operand ||
               parse_operand(term, keyword + length + 1, scope, error);
    }
    error_set(error, "invalid %s '%.60s'; expected %sone of: ",
              is_action ? "action" : "condition", text,
              is_action ? "" : "'" RULE_ARROW "' or ");
    for (int opcode = first_opcode; opcode < end_opcode; opcode++)
        error_append(error, "%s%s%s", opcode > first_opcode ? ", " : "",
                     term_syntaxes[opcode].keyword,
                     term_syntaxes[opcode].placeholder);
    return false;
}

static void append_operand(char text[RULE_TEXT_SIZE],
                           const struct rule_term *term,
                           struct rule_scope scope)
{
    const enum operand_kind kind = term_syntaxes[term->opcode].operand_kind;
    switch (kind) {
    case OPERAND_NONE:
        break;
    case OPERAND_NUMBER:
        text_append(text, RULE_TEXT_SIZE, "=%d", term->operand);
        break;
    case OPERAND_PHASE:
        text_append(text, RULE_TEXT_SIZE, "=%d-%d/%d", term->operand,
                    term->last_tick, term->period_ticks);
        break;
    case OPERAND_FLAGS:
        format_flag_letters(stpcpy(strchr(text, '\0'), "="), term->operand);
        break;
    case OPERAND_MIND:
        text_append(text, RULE_TEXT_SIZE, "=%s",
                    minds_get_name(scope.registry, scope.rules, term->operand));
        break;
    default:
        text_append(text, RULE_TEXT_SIZE, "=%s",
                    get_value_name(scope.rules, kind, term->operand));
    }
}

void rule_format(char text[RULE_TEXT_SIZE], const struct rule *rule,
                 struct rule_scope scope)
{
    *text = '\0';
    for (int i = 0; i < rule->term_count; i++) {
        const struct rule_term *term = &rule->terms[i];
        text_append(text, RULE_TEXT_SIZE, "%s%s%s%s", i ? " " : "",
                    i == rule->condition_count ? RULE_ARROW " " : "",
                    term->is_negated ? "!" : "",
                    term_syntaxes[term->opcode].keyword);
        append_operand(text, term, scope);
    }
}
