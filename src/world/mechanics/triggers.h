/* The effects of fixtures: shrines, plates and portcullises. */
#ifndef WORLD_MECHANICS_TRIGGERS_H
#define WORLD_MECHANICS_TRIGGERS_H

#include "world/world.h"

/* Delay from the release of its last plate until a portcullis closes. */
constexpr int PORTCULLIS_DELAY_TICKS = 3 * TICKS_PER_SECOND / 2;

/* Opens and closes portcullises. */
void update_gates(struct world *world);

/* If the body of `player` has moved onto an offer, grants it to the player's
 * team and removes the offers of the same group. */
void take_shrine_offer(struct world *world, const struct player *player);

#endif
