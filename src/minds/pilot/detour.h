/* Intermediate targets for when an actor blocks the route. */
#ifndef MINDS_PILOT_DETOUR_H
#define MINDS_PILOT_DETOUR_H

#include "minds/pilot/context.h"

/* Targets a waypoint around the visible actors. Returns false if there is
 * none. */
[[nodiscard]] bool plan_detour(const struct pilot_context *context,
                               struct distance_field *route);

/* Targets a cell a few steps back along `route`, so that a blocking actor can
 * leave a dead end. */
void plan_retreat(const struct pilot_context *context,
                  struct distance_field *route);

#endif
