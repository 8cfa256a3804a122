/* Approaching and entering a visible host. */
#ifndef MINDS_PILOT_HOST_H
#define MINDS_PILOT_HOST_H

#include "minds/pilot/context.h"

/* Returns the visible actor of species `memory->subject` nearest to the target
 * and within HOST_SEARCH_RADIUS of it, or nullptr. */
const struct actor *find_visible_host(const struct pilot_context *context);

/* Sets AIM_HOST for a host of `species` near `host_position`, needed to cross
 * tile `obstacle`. The target is `hop_position` until that host is visible. */
void aim_at_host(const struct pilot_context *context, int species, int obstacle,
                 struct point host_position, struct point hop_position);

/* Returns the next flags to approach `host`, weaken it if necessary, mark it
 * and hop. */
unsigned approach_host(const struct pilot_context *context,
                       const struct actor *host);

#endif
