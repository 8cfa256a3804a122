/* Distances to the goals of actors. Actors with the same goal and the same
 * passable tiles share one lazily computed table. */
#ifndef MINDS_SEEK_DISTANCES_H
#define MINDS_SEEK_DISTANCES_H

#include "grid/sparse_field.h"
#include "world/mechanics/trips.h"

constexpr size_t GOAL_TABLES_DEFAULT_LIMIT = (size_t)256 << 20;

/* A cache that never affects results. A zeroed value is valid and empty. */
struct goal_tables {
    size_t byte_limit; /* 0 selects GOAL_TABLES_DEFAULT_LIMIT */
    size_t byte_count; /* exceeds the limit by at most one table */
    uint32_t passability_revision;
    int32_t eviction_tick; /* tick of the last scan for unused tables */
    VECTOR(struct goal_table *) tables; /* in order of creation */
    struct goal_table **by_goal_cell;   /* linked lists; cell 0 is the exits */
};

/* Frees every table, and keeps `byte_limit`. */
void goal_tables_clear(struct goal_tables *tables);

/* Returns the length of the shortest path from `position` to the goal of
 * `actor` or, if it has none, to an exit. Other actors are ignored. Returns
 * DISTANCE_UNREACHABLE if there is no path. */
uint32_t get_goal_distance(struct goal_tables *tables,
                           const struct world *world, const struct actor *actor,
                           struct point position);

/* Sums over the actors that have a goal, in ticks since their departure. */
struct trip_costs {
    int64_t cost;  /* until the last arrival, or else the current tick */
    int64_t bound; /* shortest paths, ignoring other actors; 0 if unreachable */
};

struct trip_costs compute_trip_costs(struct goal_tables *tables,
                                     const struct world *world);

#endif
