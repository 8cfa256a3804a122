/* The simulation step. It reads input flags, regardless of the mind that set
 * them. */
#ifndef WORLD_STEP_H
#define WORLD_STEP_H

#include "world/world.h"

/* Fills `world->ready_actors` with the indexes of the actors that can act in
 * this tick. */
void collect_ready_actors(struct world *world);

/* Appends to `world->ready_actors` the ready actors whose index is in [`first`,
 * `end`). */
void append_ready_actors(struct world *world, int first, int end);

/* Executes the ready actors' flags: hops, then acts, then all moves
 * simultaneously. Increments the tick and fills `world->events`. */
void step_world(struct world *world);

#endif
