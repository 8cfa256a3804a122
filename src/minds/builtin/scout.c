/* Moves to the nearest cell that its player has not seen, and avoids threats.
 */
#include "minds/escort.h"
#include "world/fog.h"

constexpr int THREAT_RADIUS = 2;

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    const struct actor *threat = find_threat(world, self, THREAT_RADIUS);
    if (threat)
        return steer_away(world, self, memory, threat);
    memory->aim = AIM_SCOUT;
    const unsigned flags = steer_to_goal(
        world, self, memory,
        (struct local_goal){
            .grid = fog_get_tiles(world, get_served_player(world, self)),
            .tiles = BIT(TILE_UNSEEN)});
    return flags ? flags : steer_randomly(world, self, memory, 8);
}

MAP_READING_MIND(scout, nullptr, "explores, and you see what it sees");
