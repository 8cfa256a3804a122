/* Priority inheritance with backtracking (Okumura et al., 2019), adapted to a
 * step in which actors have cooldowns and a cycle of actors does not move. */
#ifndef MINDS_SEEK_PIBT_H
#define MINDS_SEEK_PIBT_H

#include "minds/seek/plan.h"

/* Decides the move of the undecided `agent` and of every agent that it pushes.
 * No two moves of one plan collide. */
void pibt_plan_agent(const struct plan *plan, struct agent *agent);

#endif
