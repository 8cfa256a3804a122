#include "ui/auto_aim.h"

#include "world/fog.h"
#include "world/mechanics/allies.h"

static bool is_enemy(const struct world *world, const struct actor *body,
                     const struct actor *other)
{
    return actors_are_hostile(world, body, other) ||
           (world_is_player(world, other) &&
            !actors_are_friends(world, body, other));
}

int auto_aim_find_heading(const struct world *world, const struct actor *body)
{
    static const int rotations[HEADING_COUNT] = {0, 1, -1, 2, -2, 3, -3, 4};
    const struct act *act = &actor_get_species(world, body)->act;
    int nearest_heading = HEADING_NONE, nearest_distance = act->range + 1;
    for (int i = 0; i < HEADING_COUNT; i++) {
        const int heading = heading_rotate(body->facing, rotations[i]);
        struct point position = body->position;
        for (int distance = 1; distance < nearest_distance &&
                               can_reach_adjacent(&world->rules, &world->tiles,
                                                  position, heading);
             distance++) {
            position = point_step(position, heading);
            const struct actor *other = fog_get_actor_at(
                world, actor_get_player(world, body), position);
            if (other && is_enemy(world, body, other)) {
                nearest_heading = heading;
                nearest_distance = distance;
            }
            if (other)
                break;
        }
    }
    return nearest_heading;
}

unsigned auto_aim_add_direction(const struct world *world,
                                const struct actor *body, unsigned flags)
{
    return body && (flags & (FLAG_ACT | FLAGS_MOVE)) == FLAG_ACT
               ? flags | heading_to_flags(auto_aim_find_heading(world, body))
               : flags;
}
