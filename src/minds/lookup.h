/* Mind names as users and files see them: those of a game's registry together
 * with the rule minds of one world. A bot or a rule mind shadows a built-in
 * mind of the same name, which is then called builtin:NAME. */
#ifndef MINDS_LOOKUP_H
#define MINDS_LOOKUP_H

#include "minds/registry.h"

/* Returns the index of the mind that `name` refers to, or -1. */
int minds_find(const struct mind_registry *registry,
               const struct ruleset *rules, const char *name);

/* Returns the name for which minds_find() returns `mind_index`. */
const char *minds_get_name(const struct mind_registry *registry,
                           const struct ruleset *rules, int mind_index);

bool minds_is_valid_index(const struct mind_registry *registry,
                          const struct ruleset *rules, int mind_index);

/* Mind indexes have a gap before FIRST_RULE_MIND. A list of all minds uses
 * ordinals instead, from 0 to minds_get_count() - 1. */
int minds_get_count(const struct mind_registry *registry,
                    const struct ruleset *rules);
int minds_get_index(const struct mind_registry *registry, int ordinal);
int minds_get_ordinal(const struct mind_registry *registry, int mind_index);

/* Returns the index of the default mind of `species`. */
int get_default_mind(const struct mind_registry *registry,
                     const struct ruleset *rules, int species);

/* Converts `mind_index` of a world with `old_rules` to the mind of the same
 * name in a world with `new_rules`. Returns -1 if there is none. */
int minds_translate_index(const struct ruleset *old_rules,
                          const struct ruleset *new_rules, int mind_index);

/* Sets an error for the unknown `name` that lists the valid names. Returns
 * false. */
bool set_unknown_mind_error(struct error *error, const char *name,
                            const struct mind_registry *registry,
                            const struct ruleset *rules);

#endif
