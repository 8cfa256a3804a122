/* Navigation to a position within action range of a visible actor. */
#ifndef MINDS_PILOT_APPROACH_H
#define MINDS_PILOT_APPROACH_H

#include "minds/pilot/context.h"

typedef bool position_predicate(const struct pilot_context *context,
                                struct point position,
                                const struct actor *actor);

/* Returns the nearest position that satisfies `is_suitable` for `actor`, or
 * NO_POINT if there is none within a few steps. */
struct point find_approach_position(const struct pilot_context *context,
                                    const struct actor *actor,
                                    position_predicate *is_suitable);

/* Returns flags that lead to `position`, or that only evade threats if it is
 * NO_POINT. Proximity to `actor`, which may be nullptr, has no cost. */
unsigned move_to_approach_position(const struct pilot_context *context,
                                   struct point position,
                                   const struct actor *actor);

#endif
