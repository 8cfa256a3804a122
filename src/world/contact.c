#include "world/contact.h"

#include "world/actions.h"
#include "world/combat.h"
#include "world/locomotion.h"
#include "world/mechanics/allies.h"

bool can_swap_with(const struct world *world, const struct actor *body,
                   const struct actor *other)
{
    if (actors_are_friends(world, body, other) ||
        (other->player_number && actor_get_player(world, other)->is_absent))
        return true;
    if (!world->mechanics.has_selection || other->player_number)
        return false;
    return !actor_get_species(world, other)->prey_mask ||
           !actors_are_hostile(world, body, other) ||
           (other->state == STATE_DAZED &&
            get_melee_damage(world, body) <=
                actor_get_species(world, other)->armor);
}

/* Moves `actor` to a free adjacent cell, preferring `heading`. Returns false if
 * there is none. */
static bool displace_actor(struct world *world, struct actor *actor,
                           int heading)
{
    for (int i = 1; i <= HEADING_COUNT; i++)
        if (try_step(world, actor,
                     heading_rotate(heading, i % 2 ? -(i / 2) : i / 2)))
            return true;
    return false;
}

/* Moves `body` to the cell of `other`, which takes the body's cell or, if its
 * species cannot, an adjacent one. No effect if `body` has moved since the
 * collision, or if the terrain forbids it. */
static void swap_blocked_body(struct world *world, struct actor *body,
                              struct actor *other)
{
    const struct point from = body->position;
    const struct point to = other->position;
    const int heading = heading_from_points(from, to);
    if (!body->was_blocked || !point_is_within(from, to, 1) ||
        !grid_can_step(&world->tiles,
                       actor_get_species(world, body)->passable_tiles,
                       grid_get_cell(&world->tiles, from), heading))
        return;
    if (mask_has(actor_get_species(world, other)->passable_tiles,
                 grid_get_kind(&world->tiles, from)))
        world_swap_positions(world, body, other);
    else if (!world_is_player(world, other) &&
             displace_actor(world, other, heading))
        world_relocate_actor(world, body, to);
    else
        return;
    body->was_blocked = false;
    /* Otherwise a teammate that moved the opposite way would swap back. */
    if (world_is_player(world, other))
        other->was_blocked = false;
    /* So that moving into an actor always selects it as a host. */
    actor_get_player(world, body)->mark = world_get_index(world, other);
    world->statistics.move_count++;
    handle_player_move(world, body, from);
}

void apply_contact(struct world *world, struct actor *actor,
                   struct actor *target)
{
    const bool has_force = actor_has_perk(world, actor, PERK_FORCE);
    /* A robot may fire at a body that is not its prey. */
    const bool is_hurled =
        has_force && !target->player_number && target->state == STATE_WINDUP;
    if (!is_hurled && world_is_player(world, actor) &&
        can_swap_with(world, actor, target)) {
        if (actor->health && target->health)
            swap_blocked_body(world, actor, target);
        return;
    }
    if (actors_are_friends(world, actor, target))
        return; /* recruited earlier in this tick */
    const int damage = get_melee_damage(world, actor);
    if (damage || !has_force)
        apply_damage(world, target, make_attack(actor, damage));
    if (has_force && actor->health && target->health)
        shove_actor(world, actor, target);
}
