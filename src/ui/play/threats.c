#include "ui/play/threats.h"

#include "minds/perception.h"
#include "world/ecology.h"
#include "world/fog.h"
#include "world/mechanics/allies.h"

/* Within one tick, a scare can push the player two steps towards an enemy that
 * then strikes from one step away. */
constexpr int THREAT_RADIUS = 3;

constexpr int STARVATION_MARGIN_TICKS = TICKS_PER_SECOND;

typedef bool threat_predicate(const struct world *world,
                              const struct actor *actor,
                              const struct actor *body);

static bool has_nearby_actor(const struct world *world,
                             const struct actor *body,
                             threat_predicate *predicate)
{
    struct point positions[SPATIAL_INDEX_MAX_RESULTS];
    const int count = spatial_index_query(
        &world->actor_index, world->rules.all_species, body->position,
        SPATIAL_INDEX_MAX_RADIUS, positions);
    for (int i = 0; i < count; i++) {
        const struct actor *actor = world_get_actor_at(world, positions[i]);
        if (actor != body && predicate(world, actor, body))
            return true;
    }
    return false;
}

static bool is_targeting(const struct world *world, const struct actor *actor,
                         const struct actor *body)
{
    const struct act *act = &actor_get_species(world, actor)->act;
    return actor->state == STATE_WINDUP &&
           is_in_act_range(&world->rules, &world->tiles, act, actor->position,
                           body->position) &&
           (!act->is_aimed ||
            actor->facing ==
                heading_from_points(actor->position, body->position));
}

static bool is_visibly_targeting(const struct world *world,
                                 const struct actor *actor,
                                 const struct actor *body)
{
    return body->player_number && is_targeting(world, actor, body) &&
           !actors_are_friends(world, actor, body) &&
           fog_is_visible(world, actor_get_player(world, body),
                          actor->position);
}

bool threats_would_slide_into_attack(const struct world *world,
                                     const struct actor *body, unsigned flags)
{
    const int heading = flags_to_heading(flags);
    const uint64_t passable = actor_get_species(world, body)->passable_tiles;
    const int cell = grid_get_cell(&world->tiles, body->position);
    if (flags & (FLAG_ACT | FLAG_HOP) || heading == HEADING_NONE ||
        heading % 2 == 0 ||
        grid_can_step(&world->tiles, passable, cell, heading))
        return false;
    for (int rotation = -1; rotation <= 1; rotation += 2) {
        struct actor moved = *body;
        moved.position =
            point_step(body->position, heading_rotate(heading, rotation));
        if (grid_can_step(&world->tiles, passable, cell,
                          heading_rotate(heading, rotation)) &&
            has_nearby_actor(world, &moved, is_visibly_targeting))
            return true;
    }
    return false;
}

static bool is_new_windup(const struct world *world, const struct actor *actor,
                          const struct actor *body)
{
    return is_visibly_targeting(world, actor, body) &&
           actor->ready_tick -
                   actor_get_species(world, actor)->act.windup_ticks ==
               world->tick - 1;
}

bool threats_has_new_windup(const struct world *world, const struct actor *body)
{
    return has_nearby_actor(world, body, is_new_windup);
}

static bool is_threat(const struct world *world, const struct actor *actor,
                      const struct actor *body)
{
    const bool can_strike =
        ruleset_are_enemies(&world->rules, actor->species, body->species) &&
        actor_get_species(world, actor)->melee_damage >
            actor_get_species(world, body)->armor;
    return is_targeting(world, actor, body) ||
           ((can_strike || actor->state == STATE_WINDUP) &&
            chebyshev_distance(actor->position, body->position) <=
                THREAT_RADIUS);
}

bool threats_can_harm(const struct world *world, const struct actor *body)
{
    if (ecology_applies_to(world, body->species) &&
        actor_get_cold_fields(world, body)->starvation_tick - world->tick <=
            STARVATION_MARGIN_TICKS)
        return true;
    for (int i = 0; i < world->bolts.count; i++)
        if (chebyshev_distance(world->bolts.items[i].position,
                               body->position) <= THREAT_RADIUS)
            return true;
    return has_nearby_actor(world, body, is_threat);
}
