/* Alternates between following walls, seeking grass and grazing. */
#include "minds/perception.h"
#include "minds/steering.h"

constexpr int THREAT_RADIUS = 3;
constexpr int GRASS_RADIUS = 8;
constexpr int GRAZE_TICKS = 20;
constexpr int STEPS_BETWEEN_MEALS = 12;

enum forage_phase { PHASE_SEEKING, PHASE_GRAZING, PHASE_ROAMING };

static bool is_blocked_at_angle(const struct world *world,
                                const struct actor *self, int octants)
{
    const struct point position =
        point_step(self->position, heading_rotate(self->facing, octants));
    return !mask_has(actor_get_species(world, self)->passable_tiles,
                     grid_get_kind(&world->tiles, position));
}

/* Follows an adjacent wall around its corners, and leaves it at random. */
static unsigned follow_wall(const struct world *world, const struct actor *self,
                            struct mind_state *memory)
{
    memory->aim = AIM_ROAM;
    for (int side = -1; side <= 1; side += 2) {
        const bool has_wall = is_blocked_at_angle(world, self, 2 * side);
        if (has_wall && (get_random_bits(world, self) >> 32 & 63) == 0)
            return steer_towards(world, self,
                                 heading_rotate(self->facing, -side));
        if (has_wall)
            return steer_towards(world, self, self->facing);
        if (!heading_is_diagonal(self->facing) &&
            is_blocked_at_angle(world, self, 3 * side) &&
            get_random_bits(world, self) & 7)
            return steer_towards(world, self,
                                 heading_rotate(self->facing, 2 * side));
    }
    return steer_randomly(world, self, memory, 16);
}

/* Queries radius 2 first, to avoid listing every cell of dense grass. */
static struct point find_nearest_grass(const struct world *world,
                                       const struct actor *self)
{
    if (!world_has_any_tile(world,
                            ruleset_get_tile_family(&world->rules, TILE_GRASS)))
        return NO_POINT;
    const struct point nearest =
        find_nearest_visible_point(world, self, &world->grass_index, 1, 2);
    return point_is_valid(nearest)
               ? nearest
               : find_nearest_visible_point(world, self, &world->grass_index, 1,
                                            GRASS_RADIUS);
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    const struct actor *threat =
        find_nearest_predator(world, self, THREAT_RADIUS);
    if (threat)
        return steer_away(world, self, memory, threat);

    if (memory->phase_counter > 0) {
        memory->phase_counter--;
        return memory->phase == PHASE_GRAZING
                   ? 0
                   : follow_wall(world, self, memory);
    }
    if (memory->phase == PHASE_GRAZING) {
        *memory = (struct mind_state){.phase = PHASE_ROAMING,
                                      .phase_counter = STEPS_BETWEEN_MEALS};
        return follow_wall(world, self, memory);
    }
    if (ruleset_is_tile_like(&world->rules,
                             grid_get_kind(&world->tiles, self->position),
                             TILE_GRASS)) {
        *memory = (struct mind_state){.aim = AIM_REST,
                                      .phase = PHASE_GRAZING,
                                      .phase_counter = GRAZE_TICKS};
        return 0;
    }
    const struct point grass = find_nearest_grass(world, self);
    if (!point_is_valid(grass))
        return follow_wall(world, self, memory);
    const int heading = heading_from_points(self->position, grass);
    if (!can_step(world, self, heading))
        *memory = (struct mind_state){.phase = PHASE_ROAMING,
                                      .phase_counter = STEPS_BETWEEN_MEALS / 4};
    memory->aim = AIM_GRAZE;
    return steer_towards(world, self, heading);
}

MAP_READING_MIND(forage, nullptr,
                 "seeks grass, keeps to walls and runs from danger");
