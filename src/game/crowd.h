/* Deadlock detection for worlds whose `win` conditions depend on a crowd. */
#ifndef GAME_CROWD_H
#define GAME_CROWD_H

#include "minds/registry.h"

/* Returns true if the world is won only by `goals`, `escaped` or `deliveries`,
 * and the mind of every actor that could advance those reports that it is
 * stuck. */
bool crowd_is_stuck(const struct world *world,
                    const struct mind_registry *registry);

#endif
