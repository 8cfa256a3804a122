/* The `rule` directive. It is read twice, because a species can name a rule
 * mind, and a rule can name a species or a later rule mind. */
#ifndef MAPFILE_NATIVE_RULE_DIRECTIVE_H
#define MAPFILE_NATIVE_RULE_DIRECTIVE_H

#include "mapfile/native/tokenizer.h"

/* Adds the mind that the line names to the ruleset, unless it is already
 * declared. */
[[nodiscard]] bool directive_declare_rule_mind(struct tokenizer *tokenizer);

/* Appends the line's rule to its mind, which must be declared. */
[[nodiscard]] bool directive_parse_rule(struct tokenizer *tokenizer);

#endif
