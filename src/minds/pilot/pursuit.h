/* The pursuit of a species whose extinction wins the world. */
#ifndef MINDS_PILOT_PURSUIT_H
#define MINDS_PILOT_PURSUIT_H

#include "minds/pilot/context.h"

/* Sets AIM_CHASE, and targets the nearest known actor of such a species that
 * the body can damage and reach. Returns false if there is none. */
bool pursuit_select_target(const struct pilot_context *context);

/* Returns true while an actor of the pursued species is at the target. */
bool pursuit_is_target_valid(const struct pilot_context *context);

/* Returns flags that damage the actor at a valid target, or 0. */
unsigned pursuit_get_attack_flags(const struct pilot_context *context);

#endif
