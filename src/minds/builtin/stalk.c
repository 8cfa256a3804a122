/* Pursues a player that it would attack, from up to MAX_STEPS away and without
 * line of sight. */
#include "minds/path_cache.h"
#include "minds/pilot/route.h"
#include "minds/steering.h"

constexpr int MAX_STEPS = 256;

/* After an alarm, no body is a disguise. Otherwise a predator that fires does
 * so at every species but its own. */
static bool is_target_species(const struct world *world,
                              const struct actor *self, int species)
{
    const struct species *own = actor_get_species(world, self);
    return world->mechanics.alarm_mind || mask_has(own->prey_mask, species) ||
           (own->prey_mask && own->act.is_aimed && species != self->species);
}

/* Returns the nearest player whose body is a target of `self`, or nullptr. */
static const struct player *find_target_player(const struct world *world,
                                               const struct actor *self)
{
    const struct player *nearest = nullptr;
    int min_distance = MAX_STEPS;
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body && body != self && player_is_active(&world->players[i]) &&
            is_target_species(world, self, body->species) &&
            chebyshev_distance(self->position, body->position) < min_distance) {
            min_distance = chebyshev_distance(self->position, body->position);
            nearest = &world->players[i];
        }
    }
    return nearest;
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;

    const struct player *player = find_target_player(world, self);
    struct distance_field *field =
        player
            ? get_stalking_field(batch->cache, world, player,
                                 actor_get_species(world, self)->passable_tiles)
            : nullptr;
    if (!field || distance_field_get(
                      field, grid_get_cell(&world->tiles, self->position),
                      MAX_STEPS * LENGTH_STRAIGHT) == DISTANCE_UNREACHABLE) {
        memory->aim = AIM_ROAM;
        return steer_randomly(world, self, memory, 4);
    }
    const struct actor *body = player_get_body(world, player);
    memory->aim = AIM_CHASE;
    memory->subject = body->species;
    const unsigned attack_flags = attack_if_in_range(world, self, body);
    if (attack_flags)
        return should_delay_chase(world, self) ? 0 : attack_flags;
    const int heading =
        flags_to_heading(follow_gradient(field, self->position, self->facing));
    /* A move into an actor strikes it if it is an enemy. */
    return heading == HEADING_NONE || !self->was_blocked
               ? heading_to_flags(heading)
               : steer_towards(world, self, heading);
}

MIND(stalk, nullptr, "tracks a player that is its prey, however far");
