/* Follows its leader, and attacks threats near it. */
#include "minds/escort.h"

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    const unsigned flags =
        attack_nearest_threat(world, self, memory, get_leader(world, self));
    return flags ? flags : steer_to_leader(world, self, memory);
}

MAP_READING_MIND(follow, nullptr,
                 "keeps close, and attacks whatever comes near you");
