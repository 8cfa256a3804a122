/* The stop conditions of auto-run (Shift with a direction key). */
#ifndef UI_AUTO_RUN_H
#define UI_AUTO_RUN_H

#include "world/world.h"

/* Observations made during auto-run. An increase in any field stops it. */
struct run_stop_state {
    unsigned open_sides; /* bit 0: right, bit 1: left; set if not a wall */
    uint64_t species_mask;
    int enemy_count, goal_count, negated_health;
    int windup_count; /* other actors that are winding up an attack */
};

/* Returns the observations of player, which must have a body. */
struct run_stop_state auto_run_scan(const struct world *world,
                                    const struct player *player, int heading);

/* Replaces state with new observations. Returns false if any has increased or
 * the next cell along heading is blocked. */
[[nodiscard]] bool auto_run_update(struct run_stop_state *state,
                                   const struct world *world,
                                   const struct player *player, int heading);

#endif
