/* Idles for a random time, longer next to water, and moves by leaping. */
#include "minds/perception.h"
#include "minds/steering.h"

constexpr int THREAT_RADIUS = 2;
constexpr int MEAN_IDLE_TICKS_ON_LAND = TICKS_PER_SECOND;
constexpr int MEAN_IDLE_TICKS_BY_WATER = 4 * TICKS_PER_SECOND;

static bool is_adjacent_to_water(const struct world *world,
                                 struct point position)
{
    for (int heading = 0; heading < HEADING_COUNT; heading++)
        if (ruleset_is_tile_like(
                &world->rules,
                grid_get_kind(&world->tiles, point_step(position, heading)),
                TILE_WATER))
            return true;
    return false;
}

/* Adds FLAG_ACT to `flags` if the leap is possible, `self` has no nest and its
 * last move was not blocked. */
static unsigned convert_step_to_leap(const struct world *world,
                                     const struct actor *self, unsigned flags)
{
    const int heading = flags_to_heading(flags);
    const bool can_leap =
        heading != HEADING_NONE &&
        !point_is_valid(actor_get_nest_position(world, self)) &&
        grid_can_leap(
            &world->tiles,
            species_get_movement_mask(&world->rules.species[self->species]),
            grid_get_cell(&world->tiles, self->position), heading);
    return can_leap && !self->was_blocked ? flags | FLAG_ACT : flags;
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    const struct actor *threat =
        find_nearest_predator(world, self, THREAT_RADIUS);
    if (threat)
        return convert_step_to_leap(world, self,
                                    steer_away(world, self, memory, threat));
    memory->aim = AIM_BASK;
    if (memory->idle_ticks > 0) {
        memory->idle_ticks--;
        return 0;
    }
    const uint64_t mean_idle_ticks = is_adjacent_to_water(world, self->position)
                                         ? MEAN_IDLE_TICKS_BY_WATER
                                         : MEAN_IDLE_TICKS_ON_LAND;
    memory->idle_ticks = (uint16_t)((get_random_bits(world, self) >> 16) %
                                    (2 * mean_idle_ticks));
    return convert_step_to_leap(world, self,
                                steer_randomly(world, self, memory, 2));
}

MAP_READING_MIND(bask, nullptr,
                 "sits, longest by water, and leaps from danger");
