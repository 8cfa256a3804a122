#include "world/bolts.h"

#include "world/combat.h"
#include "world/mechanics/allies.h"

/* Returns true if `actor` is a friend of the shooter of `bolt`. A player's own
 * bolt does hit that player's body, which a hop can put in its path. */
static bool should_ignore_actor(const struct world *world,
                                const struct bolt *bolt,
                                const struct actor *actor)
{
    return players_are_friends(world, bolt->player_number,
                               actor->player_number) &&
           (bolt->is_from_ally ||
            bolt->player_number != actor_get_player_number(world, actor));
}

/* Damages the actor at the bolt's position. Returns false if there is none, or
 * if it is a friend of the shooter. */
static bool apply_bolt_damage(struct world *world, const struct bolt *bolt)
{
    struct actor *victim = world_get_actor_at(world, bolt->position);
    if (!victim || should_ignore_actor(world, bolt, victim))
        return false;
    apply_damage(world, victim,
                 (struct attack){
                     .species = bolt->species,
                     .damage = world->rules.species[bolt->species].act.damage,
                     .player_number =
                         bolt->is_from_ally ? NO_PLAYER : bolt->player_number});
    return true;
}

/* Advances `bolt` by one tick. Returns true if it remains active. */
static bool advance_bolt(struct world *world, struct bolt *bolt)
{
    const bool is_new =
        bolt->remaining_ticks ==
        world->rules.species[bolt->species].act.range * BOLT_TICKS_PER_CELL;
    if (!bolt->remaining_ticks || (!is_new && apply_bolt_damage(world, bolt)))
        return false;
    if (bolt->remaining_ticks-- % BOLT_TICKS_PER_CELL)
        return true;
    if (!can_reach_adjacent(&world->rules, &world->tiles, bolt->position,
                            bolt->heading))
        return false;
    bolt->position = point_step(bolt->position, bolt->heading);
    return !apply_bolt_damage(world, bolt);
}

void bolts_update(struct world *world)
{
    int active_count = 0;
    for (int i = 0; i < world->bolts.count; i++)
        if (advance_bolt(world, &world->bolts.items[i]))
            world->bolts.items[active_count++] = world->bolts.items[i];
    world->bolts.count = active_count;
}
