/* Selection of a replacement host for the pilot's current body. */
#ifndef MINDS_PILOT_REPLACEMENT_H
#define MINDS_PILOT_REPLACEMENT_H

#include "minds/pilot/context.h"

/* If a visible host is better than the current body and can follow the route,
 * sets AIM_FRESH_HOST for it. */
void select_replacement_host(const struct pilot_context *context);

/* Returns true if AIM_FRESH_HOST has stalled for too long. */
bool is_replacement_timed_out(const struct mind_state *memory);

#endif
