/* Roams until an enemy is visible, then pursues it to its last seen
 * position. */
#include "minds/perception.h"
#include "minds/steering.h"

constexpr int HUNT_RADIUS = 6;
constexpr int MAX_PURSUIT_STEPS = 8; /* after losing line of sight */

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    if (should_delay_chase(world, self))
        return 0;
    const struct actor *prey = find_nearest_visible_actor(
        world, self, world->rules.enemies[self->species], HUNT_RADIUS);
    if (prey) {
        memory->target = prey->position;
        memory->remaining_steps = MAX_PURSUIT_STEPS;
        return pursue_and_attack(world, self, memory, prey);
    }
    if (memory->remaining_steps > 0 &&
        !point_is_equal(self->position, memory->target)) {
        memory->remaining_steps--;
        return steer_towards(
            world, self, heading_from_points(self->position, memory->target));
    }
    *memory = (struct mind_state){.aim = AIM_ROAM};
    return steer_randomly(world, self, memory, 4);
}

MAP_READING_MIND(hunt, nullptr, "roams, and follows any enemy that it sees");
