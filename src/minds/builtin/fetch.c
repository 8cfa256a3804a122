/* Moves to the nearest gem, or to its leader if none is in range. */
#include "minds/escort.h"

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    const unsigned flags = steer_to_goal(
        world, self, memory,
        (struct local_goal){.grid = &world->tiles, .tiles = BIT(TILE_GEM)});
    memory->aim = AIM_FETCH;
    return flags ? flags : steer_to_leader(world, self, memory);
}

MAP_READING_MIND(fetch, nullptr, "collects gems for you");
