/* The cells that an actor's pending attack will hit. */
#ifndef VIEW_ATTACK_AREA_H
#define VIEW_ATTACK_AREA_H

#include "world/world.h"

constexpr int ATTACK_AREA_MAX_CELLS = SPATIAL_INDEX_MAX_RADIUS * HEADING_COUNT;

/* Stores in `cells` the targets of `actor`, which must be in STATE_WINDUP.
 * Returns their count. */
int attack_area_get_cells(const struct world *world, const struct actor *actor,
                          struct point cells[ATTACK_AREA_MAX_CELLS]);

#endif
