/* Runs rule minds. A decision evaluates each rule of the world at most once. */
#ifndef MINDS_RULES_INTERPRETER_H
#define MINDS_RULES_INTERPRETER_H

#include "minds/registry.h"

/* The `run_batch` function of every rule mind. */
void interpreter_run_batch(const struct mind_batch *batch);

/* Returns the rule that made the last decision of `actor`, and stores its
 * 1-based number within the mind in `*rule_number`. Returns nullptr if no rule
 * matched, or if the actor has no rule mind. */
const struct rule *interpreter_get_fired_rule(const struct ruleset *rules,
                                              const struct actor *actor,
                                              int *rule_number);

#endif
