/* Handlers for the win, lose, lives, exits and goals directives. They run in
 * PASS_SETTINGS, and fill builder->goals and builder->crowd_rules. */
#ifndef MAPFILE_NATIVE_GOAL_DIRECTIVES_H
#define MAPFILE_NATIVE_GOAL_DIRECTIVES_H

#include "mapfile/native/tokenizer.h"

/* Parses a win or a lose directive. */
[[nodiscard]] bool directive_parse_goals(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_lives(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_exits(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_goal_renewal(struct tokenizer *tokenizer);

#endif
