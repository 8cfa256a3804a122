/* Projectiles. */
#ifndef WORLD_BOLTS_H
#define WORLD_BOLTS_H

#include "world/world.h"

constexpr int BOLT_TICKS_PER_CELL = 2;

/* The bolt phase of the step: advances each bolt and applies its damage. */
void bolts_update(struct world *world);

#endif
