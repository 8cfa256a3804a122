/* The pilot's responses to an actor that blocks its route. */
#ifndef MINDS_PILOT_BLOCKER_H
#define MINDS_PILOT_BLOCKER_H

#include "minds/pilot/context.h"

/* Escalates against a blocking actor as the stall cost rises: a hop into an
 * equivalent body, a detour, an attack, a retreat, then any hop. Returns 0 to
 * continue along the route. */
unsigned handle_blocker(const struct pilot_context *context,
                        struct distance_field *route, unsigned route_flags);

#endif
