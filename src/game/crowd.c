#include "game/crowd.h"

#include "world/mechanics/goals.h"
#include "world/mechanics/trips.h"

/* Returns true if every `win` condition is a crowd goal, and no timer can end
 * the game. */
static bool has_only_crowd_wins(const struct world *world)
{
    for (int i = 0; i < world->goals.count; i++) {
        const int kind = world->goals.items[i].kind;
        if (!goal_types[kind].is_loss && kind != GOAL_ESCAPED &&
            kind != GOAL_ARRIVALS && kind != GOAL_DELIVERIES)
            return false;
    }
    return goals_has_explicit_win(world) && !goals_get_deadline(world);
}

bool crowd_is_stuck(const struct world *world,
                    const struct mind_registry *registry)
{
    if (!has_only_crowd_wins(world))
        return false;
    const bool counts_escapes = goals_has_kind(world, GOAL_ESCAPED);
    if (counts_escapes && world->nests.count)
        return false;
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        const struct mind *mind = &registry->minds[actor->mind];
        if ((counts_escapes || point_is_valid(actor_get_goal(world, actor))) &&
            !(mind->is_stuck && mind->is_stuck(&actor->memory)))
            return false;
    }
    return true;
}
