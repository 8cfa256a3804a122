#include "minds/steering.h"

#include "minds/perception.h"
#include "world/nests.h"

static bool leaves_nest_range(const struct world *world,
                              const struct actor *self, struct point to)
{
    const struct point nest = actor_get_nest_position(world, self);
    return point_is_valid(nest) && !nests_is_in_range(world, nest, to) &&
           nests_is_in_range(world, nest, self->position);
}

bool can_step(const struct world *world, const struct actor *self, int heading)
{
    const struct grid *tiles = &world->tiles;
    const int cell = grid_get_cell(tiles, self->position);
    return grid_can_step(tiles, actor_get_species(world, self)->passable_tiles,
                         cell, heading) &&
           !world->occupants[cell + tiles->offsets[heading]] &&
           !leaves_nest_range(world, self, point_step(self->position, heading));
}

/* Returns the flags for the possible step nearest to `heading`, or 0. A detour
 * never takes `excluded_heading`, which may be HEADING_NONE. */
static inline unsigned find_step(const struct world *world,
                                 const struct actor *self, int heading,
                                 int excluded_heading)
{
    if (can_step(world, self, heading))
        return heading_to_flags(heading);
    /* The direction is constant for 256 ticks, so that the actor follows an
     * obstacle's edge. */
    const int turn_direction =
        (self->id + (uint32_t)world->tick / 256) & 1 ? 1 : -1;
    for (int i = 2; i <= HEADING_COUNT; i++) {
        const int candidate_heading = heading_rotate(
            heading, i / 2 * (i % 2 ? -turn_direction : turn_direction));
        if (candidate_heading != excluded_heading &&
            can_step(world, self, candidate_heading))
            return heading_to_flags(candidate_heading);
    }
    return 0;
}

unsigned steer_towards(const struct world *world, const struct actor *self,
                       int heading)
{
    return find_step(world, self, heading, HEADING_NONE);
}

unsigned steer_onward(const struct world *world, const struct actor *self,
                      int heading)
{
    const int reverse = heading_reverse(self->facing);
    const unsigned flags = find_step(world, self, heading, reverse);
    return flags || !can_step(world, self, reverse) ? flags
                                                    : heading_to_flags(reverse);
}

unsigned steer_randomly(const struct world *world, const struct actor *self,
                        struct mind_state *memory, unsigned mean_straight_steps)
{
    const uint64_t random_bits = get_random_bits(world, self);
    const struct point nest = actor_get_nest_position(world, self);
    if (point_is_valid(nest) &&
        !nests_is_in_range(world, nest, self->position) && random_bits >> 62) {
        memory->aim = AIM_HOME;
        return steer_towards(world, self,
                             heading_from_points(self->position, nest));
    }
    const int rotation = (uint32_t)random_bits % mean_straight_steps ? 0
                         : random_bits >> 40 & 1                     ? 1
                                                                     : -1;
    return steer_towards(world, self, heading_rotate(self->facing, rotation));
}

unsigned steer_away(const struct world *world, const struct actor *self,
                    struct mind_state *memory, const struct actor *threat)
{
    memory->aim = AIM_FLEE;
    memory->subject = threat->species;
    return steer_towards(world, self,
                         heading_from_points(threat->position, self->position));
}

unsigned attack_if_in_range(const struct world *world, const struct actor *self,
                            const struct actor *prey)
{
    const struct species *species = actor_get_species(world, self);
    const int heading = heading_from_points(self->position, prey->position);
    const bool is_adjacent =
        chebyshev_distance(self->position, prey->position) == 1 &&
        grid_can_step(&world->tiles, species->passable_tiles,
                      grid_get_cell(&world->tiles, self->position), heading);
    /* When adjacent, mix melee attacks with acts, whose windup can be
     * evaded. */
    if (species->act.damage &&
        (!is_adjacent || get_random_bits(world, self) & 3) &&
        is_in_act_range(&world->rules, &world->tiles, &species->act,
                        self->position, prey->position))
        return FLAG_ACT | heading_to_flags(heading);
    return is_adjacent ? heading_to_flags(heading) : 0;
}

unsigned pursue_and_attack(const struct world *world, const struct actor *self,
                           struct mind_state *memory, const struct actor *prey)
{
    memory->aim = AIM_CHASE;
    memory->subject = prey->species;
    const unsigned flags = attack_if_in_range(world, self, prey);
    return flags ? flags
                 : steer_towards(
                       world, self,
                       heading_from_points(self->position, prey->position));
}
