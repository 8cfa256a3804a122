/* Determines if a player can win a world. */
#ifndef MINDS_SOLVABILITY_H
#define MINDS_SOLVABILITY_H

#include "minds/reachability.h"

/* The result of check_solvability() for the world's current state, ignoring
 * fog. */
struct solvability {
    bool is_solvable;              /* also true if the map has no goal */
    int hop_count;                 /* the minimum needed to reach an exit */
    struct point unreachable_goal; /* if not solvable: an exit or a gem */
    bool is_certain;               /* independent of other actors' behavior */
};

struct solvability check_solvability(const struct world *world,
                                     const struct player *player);

/* The resumable form of check_solvability(), for a player with a body on a map
 * with a goal. Complete the search with reachability_advance(), then pass its
 * result to solvability_from_result(). */
struct search_state *solvability_start_search(const struct world *world,
                                              const struct player *player);

struct solvability
solvability_from_result(const struct world *world, const struct player *player,
                        const struct reachability_result *result);

/* Returns true if walls separate every exit from `player`, for all species.
 * Returns false if there is no exit, or the region around the exits exceeds
 * MAX_ENCLOSED_CELL_COUNT cells. */
bool are_exits_enclosed(const struct world *world, const struct player *player);

#endif
