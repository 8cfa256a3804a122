/* Goal selection: a gem, the exit, an unseen cell, or a host whose species can
 * reach one. */
#ifndef MINDS_PILOT_GOAL_H
#define MINDS_PILOT_GOAL_H

#include "minds/pilot/context.h"

/* Sets the aim and the target. Returns false, with `context->memory` unchanged,
 * if `*node_budget` is exhausted; the next call resumes the search. */
[[nodiscard]] bool select_goal(const struct pilot_context *context,
                               int64_t *node_budget);

#endif
