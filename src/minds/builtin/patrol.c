/* Moves in straight segments with 90-degree turns, and attacks visible prey and
 * humans. */
#include "minds/perception.h"
#include "minds/steering.h"
#include "world/mechanics/allies.h"

constexpr int DETECTION_RADIUS = 6;
constexpr int SEGMENT_STEPS = 10;

static unsigned follow_patrol_route(const struct world *world,
                                    const struct actor *self,
                                    struct mind_state *memory)
{
    const int forward_heading = self->facing & ~1;
    memory->aim = AIM_PATROL;
    if (memory->segment_steps++ < SEGMENT_STEPS &&
        can_step(world, self, forward_heading))
        return heading_to_flags(forward_heading);
    memory->segment_steps = 1;
    for (int rotation = 2; rotation <= HEADING_COUNT; rotation += 2)
        if (can_step(world, self, heading_rotate(forward_heading, -rotation)))
            return heading_to_flags(heading_rotate(forward_heading, -rotation));
    return 0;
}

/* Returns flags that fire at the nearest player, if it is in the line of fire,
 * is no rival, and has a body of another species. Otherwise returns 0. */
static unsigned fire_at_player(const struct world *world,
                               const struct actor *self)
{
    const struct act *act = &actor_get_species(world, self)->act;
    const struct point position =
        find_nearest_visible_player(world, self, act->range);
    if (!act->is_aimed || !point_is_valid(position))
        return 0;
    const struct actor *body = world_get_actor_at(world, position);
    return body->species != self->species && !actor_serves_rival(world, body) &&
                   is_in_act_range(&world->rules, &world->tiles, act,
                                   self->position, position)
               ? FLAG_ACT | heading_to_flags(
                                heading_from_points(self->position, position))
               : 0;
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    if (should_delay_chase(world, self))
        return 0;
    const uint64_t target_species_mask =
        (actor_get_species(world, self)->prey_mask |
         ruleset_get_species_family(&world->rules, HUMAN)) &
        ~BIT(self->species);
    const struct actor *prey = find_nearest_visible_actor(
        world, self, target_species_mask, DETECTION_RADIUS);
    if (prey)
        return pursue_and_attack(world, self, memory, prey);
    const unsigned flags =
        world->mechanics.has_hazards ? fire_at_player(world, self) : 0;
    return flags ? flags : follow_patrol_route(world, self, memory);
}

MAP_READING_MIND(patrol, nullptr,
                 "walks a beat, and chases a human or prey that it sees");
