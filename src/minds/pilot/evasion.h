/* Lookahead over PLY_COUNT moves when actors or bolts are near. It minimizes
 * the distance to the target plus the expected damage. */
#ifndef MINDS_PILOT_EVASION_H
#define MINDS_PILOT_EVASION_H

#include "minds/pilot/context.h"

/* Returns `flags`, as a dash if possible, when no threat or actor interferes,
 * otherwise an attack or the lowest-cost move. Proximity to `target_actor`,
 * which may be nullptr, has no cost. */
unsigned evade_threats(const struct pilot_context *context,
                       struct distance_field *route, unsigned flags,
                       const struct actor *target_actor);

/* Returns true if a visible windup or bolt will hit the body if it stays. */
bool is_attack_imminent(const struct pilot_context *context);

#endif
