/* Selection of a shrine offer by utility. */
#ifndef MINDS_PILOT_SHRINE_H
#define MINDS_PILOT_SHRINE_H

#include "minds/pilot/context.h"

/* Sets AIM_SHRINE for the best seen and reachable offer in the group of the one
 * at `cell`. Returns false if none offers anything. */
[[nodiscard]] bool plan_shrine(const struct pilot_context *context, int cell);

#endif
