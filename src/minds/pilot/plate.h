/* Plans the use of plates to open portcullises. */
#ifndef MINDS_PILOT_PLATE_H
#define MINDS_PILOT_PLATE_H

#include "minds/pilot/context.h"

/* If the route to the nearest tile in the mask `goal_tiles`, within
 * `max_steps`, crosses a closed portcullis, sets AIM_PLATE for the nearest
 * reachable plate that opens it. Otherwise returns false. */
[[nodiscard]] bool plan_plate(const struct pilot_context *context,
                              uint64_t goal_tiles, int max_steps);

/* Returns true if the body is on a plate whose portcullis is on its route, and
 * either `host` is nearer to the portcullis or the body cannot reach it before
 * it closes. */
bool should_leave_body_on_plate(const struct pilot_context *context,
                                const struct actor *host);

#endif
