/* Changes the species for a dungeon level. */
#ifndef MAPGEN_DUNGEON_MODIFIERS_H
#define MAPGEN_DUNGEON_MODIFIERS_H

#include "mapgen/dungeon_layout.h"

/* Applies the difficulty, the modifier and the raiders of `layout` to the
 * built-in `rules`, as `species` directives would. */
void dungeon_modify_species(struct ruleset *rules,
                            const struct dungeon_layout *layout);

#endif
