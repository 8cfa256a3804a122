/* Damage, death and daze. */
#ifndef WORLD_COMBAT_H
#define WORLD_COMBAT_H

#include "world/world.h"

/* One attack. `attacker` is nullptr for a bolt, which may outlive its
 * shooter. */
struct attack {
    struct actor *attacker;
    int species, damage;
    uint8_t player_number; /* whose body fired a bolt, or NO_PLAYER */
};

/* Subtracts `attack.damage`, less armor, from the health of `victim`, and emits
 * the resulting event. Has no effect on a dead `victim`. */
void apply_damage(struct world *world, struct actor *victim,
                  struct attack attack);

/* Sets the health of `victim` to 0. The step removes it at the end of the tick,
 * so actor indexes stay valid until then. `cause` is the attacker's species or
 * a CAUSE_ constant. */
void kill_actor(struct world *world, struct actor *victim, int cause);

/* Sets STATE_DAZED, and extends the cooldown of `actor` to at least `ticks`. */
void daze_actor(struct world *world, struct actor *actor, int ticks);

/* Dazes `victim` as an attack: emits EVENT_DAZED and applies PERK_CHARM. */
void inflict_daze(struct world *world, const struct actor *attacker,
                  struct actor *victim, int ticks);

/* Returns true if `victim` survives any one attack: it is a player's body at
 * full health that has not been spared before, under `mechanics.has_mercy`. */
bool is_protected_by_mercy(const struct world *world,
                           const struct actor *victim);

/* Returns the damage that `actor` deals by moving into an enemy. That of an
 * ally is at least 1. */
int get_melee_damage(const struct world *world, const struct actor *actor);

/* Returns true if the next attack on `actor` does no damage. */
static inline bool is_warded(const struct world *world,
                             const struct actor *actor)
{
    return actor->player_number && world_is_player(world, actor) &&
           actor_get_player(world, actor)->has_ward;
}

/* Returns true if `actor` is the body of a rival that was dazed recently. It
 * can then be neither dazed nor knocked back. */
static inline bool is_immune_to_daze(const struct world *world,
                                     const struct actor *actor)
{
    return world_is_player(world, actor) &&
           world->tick < actor_get_player(world, actor)->immunity_end_tick;
}

/* Returns true if an adjacent attacker of `actor` suffers PERK_BACKLASH. That
 * of a rival lapses while it is dazed. */
bool has_active_backlash(const struct world *world, const struct actor *actor);

struct attack make_attack(struct actor *attacker, int damage);

#endif
