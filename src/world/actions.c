#include "world/actions.h"

#include "world/bolts.h"
#include "world/combat.h"
#include "world/locomotion.h"
#include "world/mechanics/allies.h"

constexpr int SHOVE_DAZE_TICKS = 2 * TICKS_PER_SECOND;
constexpr int SCARE_DAZE_TICKS = TICKS_PER_SECOND / 3;
constexpr int INFECTION_DAZE_TICKS = TICKS_PER_SECOND;
constexpr int DASH_DAZE_TICKS = 3 * TICKS_PER_SECOND / 2;
constexpr int FORCE_KNOCKBACK_CELLS = 4;
constexpr int FALL_DAMAGE = 2 * UINT8_MAX; /* at least any health plus armor */

/* Rotations relative to an actor's facing, in order of increasing angle. */
static const int rotation_order[HEADING_COUNT] = {0, 1, -1, 2, -2, 3, -3, 4};

static bool is_valid_victim(const struct world *world,
                            const struct actor *actor,
                            const struct actor *other)
{
    return other->health && !actors_are_friends(world, actor, other);
}

/* Returns the valid, reachable victim adjacent along `heading`, or nullptr. */
static struct actor *get_adjacent_actor(struct world *world,
                                        const struct actor *actor, int heading)
{
    struct actor *other =
        world_get_actor_at(world, point_step(actor->position, heading));
    return other && is_valid_victim(world, actor, other) &&
                   can_reach_adjacent(&world->rules, &world->tiles,
                                      actor->position, heading)
               ? other
               : nullptr;
}

/* Returns the adjacent actor in `species_mask` at the smallest angle from
 * `actor->facing`, or nullptr. */
static struct actor *find_adjacent_actor(struct world *world,
                                         const struct actor *actor,
                                         uint64_t species_mask)
{
    for (int i = 0; i < HEADING_COUNT; i++) {
        struct actor *other = get_adjacent_actor(
            world, actor, heading_rotate(actor->facing, rotation_order[i]));
        if (other && mask_has(species_mask, other->species))
            return other;
    }
    return nullptr;
}

/* Returns the adjacent actor along `actor->facing`, else an adjacent enemy,
 * else any adjacent actor, else nullptr. */
static struct actor *select_victim(struct world *world,
                                   const struct actor *actor)
{
    struct actor *victim = get_adjacent_actor(world, actor, actor->facing);
    if (!victim)
        victim = find_adjacent_actor(world, actor,
                                     world->rules.enemies[actor->species]);
    return victim ? victim
                  : find_adjacent_actor(world, actor, world->rules.all_species);
}

int get_knockback_distance(const struct world *world, const struct actor *actor)
{
    return actor_has_perk(world, actor, PERK_FORCE)
               ? FORCE_KNOCKBACK_CELLS
               : actor_get_species(world, actor)->act.range;
}

enum size_class get_max_daze_size(const struct world *world,
                                  const struct actor *actor)
{
    return actor_has_perk(world, actor, PERK_FORCE)
               ? SIZE_HUGE
               : actor_get_species(world, actor)->act.max_daze_size;
}

bool is_deadly_step(const struct world *world, const struct grid *tiles,
                    int species, struct point from, int heading)
{
    uint64_t deadly_tiles = 0;
    for (uint64_t kinds = TILES_DEADLY; kinds; kinds &= kinds - 1)
        deadly_tiles |=
            ruleset_get_tile_family(&world->rules, __builtin_ctzll(kinds));
    return world->mechanics.has_hazards &&
           mask_has(deadly_tiles &
                        ~world->rules.species[species].passable_tiles,
                    grid_get_kind(tiles, point_step(from, heading))) &&
           can_reach_adjacent(&world->rules, tiles, from, heading);
}

/* Pushes `victim` away from `actor` and dazes it for `daze_ticks`, unless it
 * is immune or its size exceeds get_max_daze_size(). */
static void apply_knockback(struct world *world, struct actor *actor,
                            struct actor *victim, int daze_ticks)
{
    if (is_immune_to_daze(world, victim) ||
        actor_get_species(world, victim)->size >
            get_max_daze_size(world, actor)) {
        world_emit_event(world, EVENT_NO_DAMAGE, actor, victim);
        return;
    }
    const int heading = heading_from_points(actor->position, victim->position);
    int cell_count = get_knockback_distance(world, actor);
    while (cell_count && try_step(world, victim, heading))
        cell_count--;
    /* Knockback has no windup, so only a body or an ally can kill a player with
     * it. */
    if (cell_count &&
        is_deadly_step(world, &world->tiles, victim->species, victim->position,
                       heading) &&
        (actor->player_number || !world_is_player(world, victim))) {
        world_emit_event(world, EVENT_FELL, actor, victim)->position =
            point_step(victim->position, heading);
        apply_damage(world, victim, make_attack(actor, FALL_DAMAGE));
    }
    /* The daze also cancels a move that was queued from the old position. */
    if (victim->health)
        inflict_daze(world, actor, victim, daze_ticks);
}

void shove_actor(struct world *world, struct actor *actor, struct actor *victim)
{
    apply_knockback(world, actor, victim, SHOVE_DAZE_TICKS);
}

static void close_adjacent_door(struct world *world, const struct actor *actor)
{
    for (int i = 0; i < HEADING_COUNT; i++) {
        const struct point position = point_step(
            actor->position, heading_rotate(actor->facing, rotation_order[i]));
        if (ruleset_is_tile_like(&world->rules,
                                 grid_get_kind(&world->tiles, position),
                                 TILE_OPEN_DOOR) &&
            !world_get_actor_at(world, position)) {
            world_set_tile(world, position, TILE_DOOR);
            return;
        }
    }
}

void perform_shove(struct world *world, struct actor *actor)
{
    struct actor *victim = select_victim(world, actor);
    if (victim)
        shove_actor(world, actor, victim);
    else
        close_adjacent_door(world, actor);
}

/* Under `mechanics.has_hazards`, a dash passes through actors and dazes them.
 * Their cells do not count against DASH_CELLS. */
void perform_dash(struct world *world, struct actor *actor)
{
    const uint64_t passable_tiles =
        actor_get_species(world, actor)->passable_tiles;
    struct point position = actor->position;
    int cell_count = 0;
    for (int distance = 0;
         distance < DASH_MAX_DISTANCE && cell_count < DASH_CELLS &&
         grid_can_step(&world->tiles, passable_tiles,
                       grid_get_cell(&world->tiles, position), actor->facing);
         distance++) {
        position = point_step(position, actor->facing);
        struct actor *other = world_get_actor_at(world, position);
        if (!other) {
            move_actor_to(world, actor, position);
            cell_count++;
            if (grid_get_kind(&world->tiles, position) == TILE_EXIT)
                break;
        } else if (!world->mechanics.has_hazards) {
            break;
        } else if (is_valid_victim(world, actor, other)) {
            inflict_daze(world, actor, other, DASH_DAZE_TICKS);
        }
    }
    world->statistics.move_count += cell_count;
    if (cell_count > 1) /* the cooldown grows with the distance */
        start_cooldown(world, actor,
                       (cell_count - 1) * heading_get_length(actor->facing));
}

void perform_scare(struct world *world, struct actor *actor)
{
    const struct act *act = &actor_get_species(world, actor)->act;
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    struct actor *targets[SPATIAL_INDEX_MAX_RESULTS];
    const int count = spatial_index_query(
        &world->actor_index, world->rules.all_species & ~BIT(actor->species),
        actor->position, act->range, nearby);
    for (int i = 0; i < count; i++)
        targets[i] = world_get_actor_at(world, nearby[i]);
    for (int i = 0; i < count; i++)
        if (is_valid_victim(world, actor, targets[i]) &&
            targets[i]->state != STATE_DAZED &&
            actor_get_species(world, targets[i])->size <=
                get_max_daze_size(world, actor) &&
            has_line_of_sight(&world->tiles, world->rules.opaque_tiles,
                              actor->position, nearby[i]))
            apply_knockback(world, actor, targets[i], SCARE_DAZE_TICKS);
}

void perform_fire(struct world *world, struct actor *actor)
{
    VECTOR_PUSH(world->bolts) =
        (struct bolt){.position = actor->position,
                      .heading = actor->facing,
                      .remaining_ticks =
                          (uint8_t)(actor_get_species(world, actor)->act.range *
                                    BOLT_TICKS_PER_CELL),
                      .species = actor->species,
                      .player_number = actor->player_number,
                      .is_from_ally = actor_is_ally(world, actor)};
}

void perform_leap(struct world *world, struct actor *actor)
{
    const struct point destination =
        point_step(point_step(actor->position, actor->facing), actor->facing);
    actor->was_blocked =
        !grid_can_leap(
            &world->tiles,
            species_get_movement_mask(&world->rules.species[actor->species]),
            grid_get_cell(&world->tiles, actor->position), actor->facing) ||
        world_get_actor_at(world, destination);
    if (actor->was_blocked)
        return;
    move_actor_to(world, actor, destination);
    start_cooldown(world, actor, heading_get_length(actor->facing) * 3 / 2);
    world->statistics.move_count++;
}

static void infect_actor(struct world *world, const struct actor *actor,
                         struct actor *victim)
{
    world_emit_event(world, EVENT_INFECTED, actor, victim);
    if (world_is_player(world, victim)) {
        world_emit_event(world, EVENT_BODY_LOST, actor, victim);
        world_release_body(world, victim);
    }
    world_transform_actor(world, victim, actor->species);
    daze_actor(world, victim, INFECTION_DAZE_TICKS);
}

void perform_bite(struct world *world, struct actor *actor)
{
    const struct act *act = &actor_get_species(world, actor)->act;
    struct actor *victim = get_adjacent_actor(world, actor, actor->facing);
    if (!victim || (victim->species == actor->species &&
                    !actors_are_hostile(world, actor, victim)))
        victim = find_adjacent_actor(world, actor,
                                     world->rules.enemies[actor->species]);
    if (!victim)
        return;
    /* An infected victim must be able to stay on its tile. */
    if (mask_has(act->infect_mask, victim->species) &&
        mask_has(actor_get_species(world, actor)->passable_tiles,
                 grid_get_kind(&world->tiles, victim->position)) &&
        !is_protected_by_mercy(world, victim) && !is_warded(world, victim))
        infect_actor(world, actor, victim);
    else
        apply_damage(world, victim, make_attack(actor, act->damage));
    if (actor->player_number)
        recruit_ally(world, actor_get_player(world, actor), victim,
                     world->mechanics.recruit_mind);
}

void perform_maul(struct world *world, struct actor *actor)
{
    const struct attack attack =
        make_attack(actor, actor_get_species(world, actor)->act.damage);
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        struct actor *victim = get_adjacent_actor(world, actor, heading);
        if (victim)
            apply_damage(world, victim, attack);
    }
}
