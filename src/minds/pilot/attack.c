#include "minds/pilot/attack.h"

#include "minds/perception.h"
#include "minds/pilot/knowledge.h"
#include "world/actions.h"
#include "world/combat.h"
#include "world/mechanics/allies.h"

/* Returns the flags of the body's act if it reaches `victim`, or 0. */
static unsigned get_act_flags(const struct pilot_context *context,
                              struct point from, const struct actor *victim)
{
    return is_in_act_range(
               &context->world->rules, context->tiles,
               &actor_get_species(context->world, context->self)->act, from,
               victim->position)
               ? FLAG_ACT | heading_to_flags(
                                heading_from_points(from, victim->position))
               : 0;
}

/* Returns the flags of a step from `from` into a hostile `victim`, or 0. */
static unsigned get_contact_flags(const struct pilot_context *context,
                                  struct point from, const struct actor *victim)
{
    const struct world *world = context->world;
    const int heading = heading_from_points(from, victim->position);
    return chebyshev_distance(from, victim->position) == 1 &&
                   actors_are_hostile(world, context->self, victim) &&
                   grid_can_step(
                       context->tiles,
                       actor_get_species(world, context->self)->passable_tiles,
                       grid_get_cell(context->tiles, from), heading)
               ? heading_to_flags(heading)
               : 0;
}

static unsigned get_melee_flags(const struct pilot_context *context,
                                struct point from, const struct actor *victim)
{
    return actor_get_species(context->world, context->self)->melee_damage >
                   actor_get_species(context->world, victim)->armor
               ? get_contact_flags(context, from, victim)
               : 0;
}

static unsigned get_damaging_act_flags(const struct pilot_context *context,
                                       struct point from,
                                       const struct actor *victim)
{
    const struct world *world = context->world;
    const struct act *act = &actor_get_species(world, context->self)->act;
    /* See perform_bite(). */
    const bool is_spared = act->perform == perform_bite &&
                           victim->species == context->self->species &&
                           !actors_are_hostile(world, context->self, victim);
    return !is_spared && act->damage > actor_get_species(world, victim)->armor
               ? get_act_flags(context, from, victim)
               : 0;
}

unsigned get_damage_flags(const struct pilot_context *context,
                          struct point from, const struct actor *victim)
{
    /* A rival prefers its act, whose windup warns its opponent. */
    const bool prefers_act =
        context->player->is_rival &&
        actor_get_species(context->world, context->self)->act.damage;
    const unsigned flags =
        prefers_act ? 0 : get_melee_flags(context, from, victim);
    return flags ? flags : get_damaging_act_flags(context, from, victim);
}

static unsigned get_knockback_flags(const struct pilot_context *context,
                                    struct point from,
                                    const struct actor *victim)
{
    const struct world *world = context->world;
    if (is_immune_to_daze(world, victim) ||
        get_max_daze_size(world, context->self) <
            actor_get_species(world, victim)->size)
        return 0;
    if (actor_get_species(world, context->self)->act.max_daze_size)
        return get_act_flags(context, from, victim);
    /* PERK_FORCE applies on contact. */
    return victim->state == STATE_DAZED
               ? 0
               : get_contact_flags(context, from, victim);
}

unsigned get_terrain_kill_flags(const struct pilot_context *context,
                                struct point from, const struct actor *victim)
{
    const unsigned flags = get_knockback_flags(context, from, victim);
    if (!flags)
        return 0;
    const uint64_t passable_tiles =
        actor_get_species(context->world, victim)->passable_tiles;
    const int heading = flags_to_heading(flags);
    struct point position = victim->position;
    for (int i = get_knockback_distance(context->world, context->self); i > 0;
         i--) {
        if (!grid_can_step(context->tiles, passable_tiles,
                           grid_get_cell(context->tiles, position), heading))
            return is_deadly_step(context->world, context->tiles,
                                  victim->species, position, heading)
                       ? flags
                       : 0;
        position = point_step(position, heading);
    }
    return 0;
}

unsigned get_attack_flags_from(const struct pilot_context *context,
                               struct point from, const struct actor *victim)
{
    const unsigned flags = get_knockback_flags(context, from, victim);
    return flags ? flags : get_damage_flags(context, from, victim);
}

unsigned get_attack_flags(const struct pilot_context *context,
                          const struct actor *victim)
{
    return get_attack_flags_from(context, context->self->position, victim);
}

/* Returns true if `self` would kill `enemy` in melee and keep over half its
 * health. */
static bool can_win_melee(const struct world *world, const struct actor *self,
                          const struct actor *enemy)
{
    const int damage_dealt = actor_get_species(world, self)->melee_damage -
                             actor_get_species(world, enemy)->armor;
    const int damage_taken = actor_get_species(world, enemy)->melee_damage -
                             actor_get_species(world, self)->armor;
    return actors_are_hostile(world, self, enemy) &&
           2 * enemy->health * damage_taken < self->health * damage_dealt;
}

/* Returns true if the body's damaging act justifies its windup against `enemy`:
 * it has none, hits from a distance, recruits it, or takes at least half
 * its health, which allows a hop into it. */
static bool is_act_worthwhile(const struct pilot_context *context,
                              const struct actor *enemy)
{
    const struct world *world = context->world;
    const struct act *act = &actor_get_species(world, context->self)->act;
    if (player_has_perk(context->player, PERK_SNAP))
        return true;
    if (!world->mechanics.has_mercy)
        return false; /* an attack during the windup may be lethal */
    if (act->is_aimed)
        return chebyshev_distance(context->self->position, enemy->position) > 1;
    return (act->perform == perform_bite && world->mechanics.recruit_mind) ||
           2 * (act->damage - actor_get_species(world, enemy)->armor) >=
               enemy->health;
}

unsigned get_counterattack_flags(const struct pilot_context *context,
                                 const struct actor *enemy)
{
    const struct point from = context->self->position;
    if (get_max_daze_size(context->world, context->self) >=
        actor_get_species(context->world, enemy)->size)
        /* Repelling every enemy in range on each decision would starve
         * movement. */
        return enemy->state == STATE_DAZED ? 0
               : chebyshev_distance(from, enemy->position) > 1
                   ? get_terrain_kill_flags(context, from, enemy)
                   : get_knockback_flags(context, from, enemy);
    if (enemy->state == STATE_WINDUP)
        return 0;
    const unsigned flags = is_act_worthwhile(context, enemy)
                               ? get_damaging_act_flags(context, from, enemy)
                               : 0;
    return flags ? flags
           : enemy->state == STATE_NORMAL &&
                   can_win_melee(context->world, context->self, enemy)
               ? get_damage_flags(context, from, enemy)
               : 0;
}

unsigned get_recruit_flags(const struct pilot_context *context)
{
    const struct world *world = context->world;
    const struct actor *self = context->self;
    const struct act *act = &actor_get_species(world, self)->act;
    if (act->perform != perform_bite || !world->mechanics.recruit_mind)
        return 0;
    struct actor_list visible;
    list_visible_actors(context, &visible);
    for (int i = 0; i < visible.count; i++) {
        const struct actor *other = visible.items[i];
        const bool survives = other->health > act->damage ||
                              mask_has(act->infect_mask, other->species);
        const unsigned flags =
            survives && !other->player_number && other->species != self->species
                ? get_act_flags(context, self->position, other)
                : 0;
        if (flags)
            return flags;
    }
    return 0;
}

unsigned get_preemptive_fire_flags(const struct pilot_context *context,
                                   const struct actor *target_actor)
{
    const struct world *world = context->world;
    const struct actor *self = context->self;
    if (!actor_get_species(world, self)->act.is_aimed ||
        !world->mechanics.burnout_seconds)
        return 0;
    const int excluded_heading =
        target_actor
            ? heading_from_points(self->position, target_actor->position)
            : HEADING_NONE;
    struct actor_list visible;
    list_visible_actors(context, &visible);
    for (int i = 0; i < visible.count; i++) {
        const struct actor *other = visible.items[i];
        const unsigned flags =
            !other->player_number && other->species != self->species &&
                    actor_get_species(world, other)->prey_mask &&
                    chebyshev_distance(self->position, other->position) > 1
                ? get_damaging_act_flags(context, self->position, other)
                : 0;
        if (flags && flags_to_heading(flags) != excluded_heading)
            return flags;
    }
    return 0;
}
