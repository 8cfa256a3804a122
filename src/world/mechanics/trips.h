/* Crowd navigation rules: per-actor goal cells, and removal of actors at exits.
 */
#ifndef WORLD_MECHANICS_TRIPS_H
#define WORLD_MECHANICS_TRIPS_H

#include "world/world.h"

static inline struct trip actor_get_trip(const struct world *world,
                                         const struct actor *actor)
{
    return world->trips.count
               ? world->trips.items[world_get_index(world, actor)]
               : NO_TRIP;
}

/* Returns the goal of `actor`, or NO_POINT. */
static inline struct point actor_get_goal(const struct world *world,
                                          const struct actor *actor)
{
    return actor_get_trip(world, actor).goal;
}

void actor_set_trip(struct world *world, const struct actor *actor,
                    struct trip trip);

/* Starts a trip from the position of `actor` to `goal`, a cell of the map. */
void actor_set_goal(struct world *world, const struct actor *actor,
                    struct point goal);

struct trip_counts {
    int total, reached; /* actors with a goal, and those standing on it */
};

struct trip_counts trips_count(const struct world *world);

/* The phase of the step that records arrivals, renews goals and removes the
 * actors on exits. */
void trips_update(struct world *world);

#endif
