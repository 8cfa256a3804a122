/* Species names for messages. */
#ifndef VIEW_SPECIES_NAMES_H
#define VIEW_SPECIES_NAMES_H

#include "world/ruleset.h"

constexpr int SPECIES_LIST_SIZE = 200;

/* Returns the name of `species`, or "something" if it is not a species index.
 */
const char *get_species_name(const struct ruleset *rules, int species);

/* Formats `species_mask` into `text`, as in "a rat, a bird or a frog". Returns
 * `text`. */
const char *format_species_list(const struct ruleset *rules,
                                uint64_t species_mask,
                                char text[SPECIES_LIST_SIZE]);

#endif
