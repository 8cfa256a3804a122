/* Grass regrowth, feeding, breeding and starvation, independent of minds. */
#ifndef WORLD_ECOLOGY_H
#define WORLD_ECOLOGY_H

#include "world/world.h"

/* Upper bound for each field of struct diet. */
constexpr int ECOLOGY_MAX_RATE = 1'000'000;

/* The ecology phase of the step, applied to `world->ready_actors`. */
void ecology_update(struct world *world);

#endif
