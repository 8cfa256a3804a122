/* Resolves the `like` attributes of a ruleset's definitions. */
#ifndef LEVEL_INHERITANCE_H
#define LEVEL_INHERITANCE_H

#include "level/kinds.h"

/* Returns true if `kind` is its own ancestor. */
bool inheritance_has_cycle(const struct ruleset *rules, struct kind kind);

/* Fills in each attribute that a kind does not declare, and derives
 * passability, prey, leaps and infection for every pair of kinds. Requires that
 * no kind has a cycle. Call it once, then ruleset_finalize(). */
void inheritance_resolve(struct ruleset *rules);

#endif
