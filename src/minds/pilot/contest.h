/* The pilot in a match whose players fight: it ranks gems, bounties and hosts
 * by value per step. */
#ifndef MINDS_PILOT_CONTEST_H
#define MINDS_PILOT_CONTEST_H

#include "minds/pilot/context.h"

/* Returns true if contest_choose_flags() replaces the route planner. */
bool contest_is_active(const struct world *world);

unsigned contest_choose_flags(const struct pilot_context *context);

#endif
