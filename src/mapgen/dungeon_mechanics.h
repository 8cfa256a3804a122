/* Sets the optional rules of a dungeon level, from its depth, difficulty, quest
 * and modifier. */
#ifndef MAPGEN_DUNGEON_MECHANICS_H
#define MAPGEN_DUNGEON_MECHANICS_H

#include "mapgen/dungeon_populate.h"

/* Call it on the populated level. */
void dungeon_set_mechanics(struct populate_context *context);

#endif
