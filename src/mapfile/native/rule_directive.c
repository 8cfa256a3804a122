#include "mapfile/native/rule_directive.h"

#include "minds/lookup.h"
#include "minds/rules/syntax.h"

#include <string.h>

bool directive_declare_rule_mind(struct tokenizer *tokenizer)
{
    const struct mind_registry *registry =
        tokenizer->builder->request->registry;
    struct ruleset *rules = tokenizer->builder->rules;
    struct rule_table *table = &rules->rule_table;
    if (!tokenizer_read_name(tokenizer, "mind"))
        return false;
    const char *name = tokenizer->token;
    if (!registry_is_name_available(registry, name))
        return TOKENIZER_SET_ERROR(
            tokenizer, "mind name '%s' is already in use by a %s", name,
            registry_find_external_mind(registry, name) >= 0 ? "bot"
                                                             : "built-in mind");
    if (minds_find(registry, rules, name) < FIRST_RULE_MIND) {
        if (table->mind_count == RULE_MAX_MINDS)
            return TOKENIZER_SET_ERROR(
                tokenizer, "mind '%s' exceeds the limit of %d rule minds", name,
                RULE_MAX_MINDS);
        memcpy(table->minds[table->mind_count++].name, name, strlen(name) + 1);
    }
    tokenizer_read_remainder(tokenizer);
    return true;
}

/* Returns the mask of the rule minds that the rules of `mind` name in `as`. */
static uint64_t get_delegates(const struct rule_table *table,
                              const struct rule_mind *mind)
{
    uint64_t delegates = 0;
    for (int i = 0; i < mind->rule_count; i++) {
        const struct rule *rule = &table->rules[mind->rule_indexes[i]];
        for (int j = rule->condition_count; j < rule->term_count; j++)
            if (rule->terms[j].opcode == ACTION_AS &&
                rule->terms[j].operand >= FIRST_RULE_MIND)
                delegates |= BIT(rule->terms[j].operand - FIRST_RULE_MIND);
    }
    return delegates;
}

/* Returns true if `as` terms lead from the rule mind at `source` to the one at
 * `target`. Both are indexes into `table->minds`. */
static bool is_mind_reachable(const struct rule_table *table, int source,
                              int target)
{
    uint64_t reached = BIT(source);
    for (uint64_t visited = 0; reached != visited;) {
        const int next = __builtin_ctzll(reached & ~visited);
        visited |= BIT(next);
        reached |= get_delegates(table, &table->minds[next]);
    }
    return mask_has(reached, target);
}

/* Checks that `action` can follow the actions that `rule` already has. */
static bool check_action(const struct tokenizer *tokenizer,
                         const struct rule *rule, struct rule_term action,
                         int table_index)
{
    const struct rule_table *table = &tokenizer->builder->rules->rule_table;
    for (int i = rule->condition_count; i < rule->term_count; i++)
        if (action.opcode >= ACTION_FORWARD &&
            rule->terms[i].opcode >= ACTION_FORWARD)
            return TOKENIZER_SET_ERROR(
                tokenizer,
                "action '%.60s' conflicts with an earlier one: a rule takes at "
                "most one of forward, turn, chase, flee and as",
                tokenizer->token);
    if (action.opcode != ACTION_AS || action.operand < FIRST_RULE_MIND ||
        !is_mind_reachable(table, action.operand - FIRST_RULE_MIND,
                           table_index))
        return true;
    return TOKENIZER_SET_ERROR(
        tokenizer, "%.60s forms a cycle: it leads back to mind '%s'",
        tokenizer->token, table->minds[table_index].name);
}

static bool parse_terms(struct tokenizer *tokenizer, struct rule *rule,
                        int table_index)
{
    const struct rule_scope scope = {tokenizer->builder->request->registry,
                                     tokenizer->builder->rules};
    bool is_action = false;
    while (*tokenizer_read_token(tokenizer)) {
        struct rule_term term;
        struct error cause;
        if (!is_action && strcmp(tokenizer->token, RULE_ARROW) == 0) {
            is_action = true;
            continue;
        }
        if (!rule_parse_term(&term, tokenizer->token, is_action, scope, &cause))
            return TOKENIZER_SET_ERROR(tokenizer, "%s", cause.message);
        if (rule->term_count == RULE_MAX_TERMS)
            return TOKENIZER_SET_ERROR(tokenizer,
                                       "'%.60s' exceeds the limit of %d "
                                       "conditions and actions in a rule",
                                       tokenizer->token, RULE_MAX_TERMS);
        if (is_action && !check_action(tokenizer, rule, term, table_index))
            return false;
        rule->terms[rule->term_count++] = term;
        rule->condition_count += !is_action;
    }
    return rule->term_count > rule->condition_count ||
           TOKENIZER_SET_ERROR(tokenizer,
                               "the rule has no action for mind '%s'; "
                               "expected: rule MIND CONDITION... " RULE_ARROW
                               " ACTION...",
                               scope.rules->rule_table.minds[table_index].name);
}

bool directive_parse_rule(struct tokenizer *tokenizer)
{
    struct level_builder *builder = tokenizer->builder;
    struct rule_table *table = &builder->rules->rule_table;
    const int table_index =
        minds_find(builder->request->registry, builder->rules,
                   tokenizer_read_token(tokenizer)) -
        FIRST_RULE_MIND;
    struct rule_mind *mind = &table->minds[table_index];
    if (mind->rule_count == RULE_MAX_PER_MIND ||
        table->rule_count == RULE_MAX_COUNT)
        return TOKENIZER_SET_ERROR(tokenizer,
                                   "this rule of '%s' exceeds the limit of %d "
                                   "rules in a mind or %d in a world",
                                   mind->name, RULE_MAX_PER_MIND,
                                   RULE_MAX_COUNT);
    if (!parse_terms(tokenizer, &table->rules[table->rule_count], table_index))
        return false;
    mind->rule_indexes[mind->rule_count++] = (uint8_t)table->rule_count++;
    return true;
}
