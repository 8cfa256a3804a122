/* Roams intermittently. Flees from enemies for up to MAX_FLEE_STEPS steps, then
 * idles for RECOVERY_TICKS. */
#include "minds/perception.h"
#include "minds/steering.h"

constexpr int THREAT_RADIUS = 4;
constexpr int MAX_FLEE_STEPS = 14;
constexpr int RECOVERY_TICKS = 24;

enum flee_phase { PHASE_ACTIVE, PHASE_RECOVERING };

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    if (memory->phase == PHASE_RECOVERING && memory->phase_counter > 0) {
        memory->phase_counter--;
        memory->aim = AIM_REST;
        return 0;
    }
    memory->phase = PHASE_ACTIVE;
    const struct actor *enemy = find_nearest_visible_actor(
        world, self, world->rules.enemies[self->species], THREAT_RADIUS);
    if (enemy) {
        if (++memory->phase_counter >= MAX_FLEE_STEPS)
            *memory = (struct mind_state){.phase = PHASE_RECOVERING,
                                          .phase_counter = RECOVERY_TICKS};
        return steer_away(world, self, memory, enemy);
    }
    memory->aim = AIM_ROAM;
    if (get_random_bits(world, self) >> 32 & 15)
        return 0;
    if (memory->phase_counter > 0)
        memory->phase_counter--;
    return steer_randomly(world, self, memory, 3);
}

MAP_READING_MIND(flee, nullptr,
                 "strolls, and runs from enemies until out of breath");
