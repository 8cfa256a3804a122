/* Combat between a rival and another player, used by both pilots. */
#ifndef MINDS_PILOT_DUEL_H
#define MINDS_PILOT_DUEL_H

#include "minds/pilot/context.h"

/* Returns true if `actor` can damage the opponent of AIM_DUEL, or else a body
 * without armor. */
bool can_damage_opponent(const struct pilot_context *context,
                         const struct actor *actor);

/* If an opponent's body is visible, sets AIM_DUEL for it and returns it.
 * Otherwise, in a harmless body, or after a long fight, returns nullptr. */
const struct actor *select_opponent(const struct pilot_context *context);

/* If the body is harmless, sets AIM_HOST for the nearest known nest of a weak
 * species that is not, and from which any body can walk to `exit_cell`.
 * Otherwise returns false. */
[[nodiscard]] bool plan_damaging_host(const struct pilot_context *context,
                                      int exit_cell);

/* Returns the next flags to approach and attack `opponent`. */
unsigned fight_opponent(const struct pilot_context *context,
                        const struct actor *opponent);

/* Sets AIM_WAIT_NEAR_EXIT for a random reachable cell near the exit at
 * `exit_cell`. Returns false if it finds none. */
[[nodiscard]] bool plan_wait_near_exit(const struct pilot_context *context,
                                       int exit_cell);

/* Returns true if the pilot is a rival and must skip this tick. A rival is
 * limited to one action per RIVAL_PRESS_INTERVAL_TICKS, a human input rate. */
bool is_rival_throttled(const struct pilot_context *context);

#endif
