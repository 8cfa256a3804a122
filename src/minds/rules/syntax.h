/* The text form of rules: `CONDITION... -> ACTION...`. */
#ifndef MINDS_RULES_SYNTAX_H
#define MINDS_RULES_SYNTAX_H

#include "minds/registry.h"

#define RULE_ARROW "->"

/* Holds RULE_MAX_TERMS terms of the maximum length. */
constexpr int RULE_TEXT_SIZE = RULE_MAX_TERMS * (KIND_NAME_SIZE + 16);

/* The definitions that the names in a rule refer to. */
struct rule_scope {
    const struct mind_registry *registry;
    const struct ruleset *rules;
};

/* Parses the token `text` as an action if `is_action`, else as a condition. */
[[nodiscard]] bool rule_parse_term(struct rule_term *term, const char *text,
                                   bool is_action, struct rule_scope scope,
                                   struct error *error);

/* Writes the terms of `rule` in the form that rule_parse_term() accepts. */
void rule_format(char text[RULE_TEXT_SIZE], const struct rule *rule,
                 struct rule_scope scope);

#endif
