/* Local paths around foreign actors, which the distance tables ignore. */
#ifndef MINDS_SEEK_DETOUR_H
#define MINDS_SEEK_DETOUR_H

#include "minds/seek/plan.h"

/* Returns the first heading of the path with the fewest steps that avoids
 * foreign actors and ends less than `distance_limit` from the goal of `actor`.
 * Returns HEADING_NONE if a bounded search finds none. */
int find_detour_heading(const struct plan *plan, const struct actor *actor,
                        uint32_t distance_limit);

#endif
