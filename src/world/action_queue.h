/* The actions of one phase of the step, in an order that depends only on the
 * seed, the tick and the actor ids. */
#ifndef WORLD_ACTION_QUEUE_H
#define WORLD_ACTION_QUEUE_H

#include "world/state.h"

/* Appends `actor` to `world->action_queue`. `target` is an actor index or
 * NO_ACTOR. */
void enqueue_action(struct world *world, const struct actor *actor, int target);

/* Sorts `world->action_queue` by priority, so that the actor order has no
 * effect. */
void sort_action_queue(struct world *world);

#endif
