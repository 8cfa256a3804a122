/* The autopilot mind. It reads only what its player sees or remembers:
 * see knowledge.h. */
#ifndef MINDS_PILOT_PILOT_H
#define MINDS_PILOT_PILOT_H

#include "minds/mind.h"

/* Expands about `node_budget` nodes of the searches for the next decision of
 * `player`, and stores their state in `cache`. Returns true if they are
 * complete. It never affects the decision. */
[[nodiscard]] bool pilot_prepare(const struct world *world,
                                 const struct player *player,
                                 struct mind_cache *cache, int64_t node_budget);

/* Returns the pilot's input flags.  */
unsigned pilot_choose_flags(const struct mind_batch *batch,
                            const struct player *player,
                            struct mind_state *memory);

#endif
