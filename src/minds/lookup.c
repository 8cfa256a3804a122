#include "minds/lookup.h"

#include "base/text.h"

#include <string.h>

static int find_rule_mind(const struct ruleset *rules, const char *name)
{
    for (int i = 0; i < rules->rule_table.mind_count; i++)
        if (strcmp(rules->rule_table.minds[i].name, name) == 0)
            return FIRST_RULE_MIND + i;
    return -1;
}

/* Returns the index of the rule mind or bot called `name`, or -1. */
static int find_user_mind(const struct mind_registry *registry,
                          const struct ruleset *rules, const char *name)
{
    const int mind_index = find_rule_mind(rules, name);
    return mind_index >= 0 ? mind_index
                           : registry_find_external_mind(registry, name);
}

int minds_find(const struct mind_registry *registry,
               const struct ruleset *rules, const char *name)
{
    const int mind_index = find_user_mind(registry, rules, name);
    return mind_index >= 0 ? mind_index : registry_find_mind(registry, name);
}

const char *minds_get_name(const struct mind_registry *registry,
                           const struct ruleset *rules, int mind_index)
{
    if (mind_index >= FIRST_RULE_MIND)
        return rules->rule_table.minds[mind_index - FIRST_RULE_MIND].name;
    const struct mind *mind = &registry->minds[mind_index];
    return mind->qualified_name &&
                   find_user_mind(registry, rules, mind->name) >= 0
               ? mind->qualified_name
               : mind->name;
}

bool minds_is_valid_index(const struct mind_registry *registry,
                          const struct ruleset *rules, int mind_index)
{
    return mind_index < FIRST_RULE_MIND
               ? mind_index >= 0 && mind_index < registry->count
               : mind_index - FIRST_RULE_MIND < rules->rule_table.mind_count;
}

int minds_get_count(const struct mind_registry *registry,
                    const struct ruleset *rules)
{
    return registry->count + rules->rule_table.mind_count;
}

int minds_get_index(const struct mind_registry *registry, int ordinal)
{
    return ordinal < registry->count
               ? ordinal
               : ordinal - registry->count + FIRST_RULE_MIND;
}

int minds_get_ordinal(const struct mind_registry *registry, int mind_index)
{
    return mind_index < FIRST_RULE_MIND
               ? mind_index
               : mind_index - FIRST_RULE_MIND + registry->count;
}

int get_default_mind(const struct mind_registry *registry,
                     const struct ruleset *rules, int species)
{
    const char *name = rules->species[species].default_mind;
    const int mind_index = find_rule_mind(rules, name);
    return mind_index >= 0 ? mind_index : registry_find_mind(registry, name);
}

int minds_translate_index(const struct ruleset *old_rules,
                          const struct ruleset *new_rules, int mind_index)
{
    if (mind_index < FIRST_RULE_MIND)
        return mind_index;
    return find_rule_mind(
        new_rules,
        old_rules->rule_table.minds[mind_index - FIRST_RULE_MIND].name);
}

bool set_unknown_mind_error(struct error *error, const char *name,
                            const struct mind_registry *registry,
                            const struct ruleset *rules)
{
    error_set(error, "unknown mind '%.60s'; expected one of: ", name);
    for (int ordinal = 0; ordinal < minds_get_count(registry, rules);
         ordinal++) {
        const int mind_index = minds_get_index(registry, ordinal);
        const char *alias = registry->minds[mind_index].alias;
        error_append(error, "%s%s", ordinal ? ", " : "",
                     minds_get_name(registry, rules, mind_index));
        if (alias)
            error_append(error, " (%s)", alias);
    }
    return false;
}
