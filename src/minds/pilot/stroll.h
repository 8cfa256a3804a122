/* Random target selection, used when the pilot has no known goal. */
#ifndef MINDS_PILOT_STROLL_H
#define MINDS_PILOT_STROLL_H

#include "minds/pilot/context.h"

constexpr int STROLL_STEPS = 40; /* maximum distance of a target */

/* Selects a random target, weighted towards distant cells in the facing
 * direction. */
void select_random_target(const struct pilot_context *context);

#endif
