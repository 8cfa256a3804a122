/* Energy gain from grass and from kills. */
#ifndef WORLD_FEEDING_H
#define WORLD_FEEDING_H

#include "world/state.h"

/* Adds one meal's energy and cooldown to `actor`, if ecology_applies_to() its
 * species. */
static inline void ecology_feed_actor(struct world *world, struct actor *actor)
{
    const struct diet *diet = &world->ecology.diets[actor->species];
    if (!ecology_applies_to(world, actor->species))
        return;
    const int32_t max_energy = diet->breed_energy > diet->initial_energy
                                   ? diet->breed_energy
                                   : diet->initial_energy;
    struct cold_fields *fields = actor_get_cold_fields(world, actor);
    if (fields->starvation_tick - world->tick < max_energy)
        fields->starvation_tick += diet->meal_energy;
    if (actor->ready_tick < world->tick + diet->meal_ticks)
        actor->ready_tick = world->tick + diet->meal_ticks;
}

#endif
