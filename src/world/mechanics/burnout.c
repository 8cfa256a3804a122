#include "world/mechanics/burnout.h"

void reward_body(struct world *world, struct player *player)
{
    struct actor *body = player_get_body(world, player);
    if (!body || !body->health)
        return;
    if (body->health < actor_get_species(world, body)->max_health)
        body->health++;
    if (burnout_get_remaining_ticks(world, player) == BURNOUT_NEVER)
        return;
    const int max_ticks = 2 * burnout_get_duration(world, body->species);
    const int ticks =
        burnout_get_remaining_ticks(world, player) + BURNOUT_REWARD_TICKS;
    player->burnout_tick =
        world->tick + (ticks < max_ticks ? ticks : max_ticks);
}
