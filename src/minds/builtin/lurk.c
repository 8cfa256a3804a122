/* Idles until an enemy is within AMBUSH_RADIUS. Relocates by ROAM_STEPS steps
 * at random intervals. */
#include "minds/perception.h"
#include "minds/steering.h"

constexpr int AMBUSH_RADIUS = 3;
constexpr int CHASE_RADIUS = 5;
constexpr int MEAN_IDLE_TICKS = 8 * TICKS_PER_SECOND;
constexpr int ROAM_STEPS = 6;

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    if (should_delay_chase(world, self))
        return 0;
    const struct actor *prey = find_nearest_visible_actor(
        world, self, world->rules.enemies[self->species],
        memory->aim == AIM_CHASE ? CHASE_RADIUS : AMBUSH_RADIUS);
    if (prey)
        return pursue_and_attack(world, self, memory, prey);
    if (memory->remaining_steps > 0) {
        memory->remaining_steps--;
        memory->aim = AIM_ROAM;
        return steer_randomly(world, self, memory, 3);
    }
    memory->aim = AIM_LURK;
    if (get_random_bits(world, self) % MEAN_IDLE_TICKS == 0)
        memory->remaining_steps = ROAM_STEPS;
    return 0;
}

MAP_READING_MIND(lurk, nullptr,
                 "lies in wait, and falls on an enemy that comes close");
