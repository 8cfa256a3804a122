#include "world/combat.h"

#include "world/feeding.h"
#include "world/mechanics/allies.h"

#include "world/mechanics/match.h"
#include "world/mechanics/seals.h"

constexpr int RETALIATION_DAZE_TICKS = 3 * TICKS_PER_SECOND / 2;
constexpr int BACKLASH_DAMAGE = 3;
/* Without these limits, dazes could follow each other until a rival is dead. */
constexpr int RIVAL_DAZE_TICKS = TICKS_PER_SECOND;
constexpr int RIVAL_IMMUNITY_TICKS = 3 * TICKS_PER_SECOND;

int get_melee_damage(const struct world *world, const struct actor *actor)
{
    const int damage = actor_get_species(world, actor)->melee_damage;
    return damage || !actor->player_number ? damage
                                           : actor_is_ally(world, actor);
}

struct attack make_attack(struct actor *attacker, int damage)
{
    return (struct attack){
        .attacker = attacker, .species = attacker->species, .damage = damage};
}

void kill_actor(struct world *world, struct actor *victim, int cause)
{
    victim->health = 0;
    VECTOR_PUSH(world->dead_positions) = victim->position;
    if (world_is_player(world, victim))
        world_emit_event(world, EVENT_BODY_LOST, nullptr, victim)->subject =
            (uint8_t)cause;
}

bool is_protected_by_mercy(const struct world *world,
                           const struct actor *victim)
{
    return world->mechanics.has_mercy && world_is_player(world, victim) &&
           !actor_get_player(world, victim)->was_spared && victim->health > 1 &&
           victim->health == actor_get_species(world, victim)->max_health;
}

static void emit_attack_event(struct world *world, enum event_kind kind,
                              struct attack attack, const struct actor *victim)
{
    struct event *event =
        world_emit_event(world, kind, attack.attacker, victim);
    if (!attack.attacker) {
        event->subject = (uint8_t)attack.species;
        event->subject_player = attack.player_number;
    }
}

/* Returns true for an attack by the body of a player, and not by an ally. */
static bool is_by_player(const struct world *world, struct attack attack)
{
    return attack.attacker ? world_is_player(world, attack.attacker)
                           : attack.player_number;
}

/* Only a player can deal the deadly blow to such a body. */
static bool is_rival_body(const struct world *world, const struct actor *actor)
{
    return actor_serves_rival(world, actor) && world_is_player(world, actor);
}

/* Applies `attack`, without retaliation. Returns the kind of its event. */
static enum event_kind resolve_attack(struct world *world, struct actor *victim,
                                      struct attack attack)
{
    const int fury = world->rules.species[attack.species].prey_mask
                         ? world->mechanics.fury
                         : 0;
    const int net_damage =
        attack.damage + fury - actor_get_species(world, victim)->armor;
    const enum event_kind kind =
        net_damage <= 0 ||
                (net_damage >= victim->health && is_rival_body(world, victim) &&
                 !is_by_player(world, attack))
            ? EVENT_NO_DAMAGE
        : is_warded(world, victim)             ? EVENT_WARDED
        : net_damage < victim->health          ? EVENT_HIT
        : is_protected_by_mercy(world, victim) ? EVENT_SPARED
                                               : EVENT_KILLED;
    emit_attack_event(world, kind, attack, victim);
    if (kind == EVENT_WARDED) {
        actor_get_player(world, victim)->has_ward = false;
    } else if (kind == EVENT_HIT) {
        victim->health = (uint8_t)(victim->health - net_damage);
    } else if (kind == EVENT_SPARED) {
        actor_get_player(world, victim)->was_spared = true;
        victim->health = 1;
    } else if (kind == EVENT_KILLED) {
        if (is_by_player(world, attack))
            count_defeat(world, victim);
        kill_actor(world, victim, attack.species);
    }
    return kind;
}

bool has_active_backlash(const struct world *world, const struct actor *actor)
{
    return actor_has_perk(world, actor, PERK_BACKLASH) &&
           !(is_rival_body(world, actor) && actor->state == STATE_DAZED);
}

void apply_damage(struct world *world, struct actor *victim,
                  struct attack attack)
{
    if (!victim->health)
        return;
    const enum event_kind kind = resolve_attack(world, victim, attack);
    struct actor *attacker = attack.attacker;
    if (!attacker || kind == EVENT_NO_DAMAGE)
        return;
    if (kind == EVENT_KILLED) {
        if (mask_has(actor_get_species(world, attacker)->prey_mask,
                     victim->species))
            ecology_feed_actor(world, attacker);
        return;
    }
    const bool has_backlash = has_active_backlash(world, victim);
    if (has_backlash && attacker->health)
        resolve_attack(world, attacker, make_attack(victim, BACKLASH_DAMAGE));
    if ((has_backlash || kind == EVENT_SPARED) && attacker->health)
        inflict_daze(world, victim, attacker, RETALIATION_DAZE_TICKS);
}

void daze_actor(struct world *world, struct actor *actor, int ticks)
{
    actor->state = STATE_DAZED;
    if (actor->ready_tick < world->tick + ticks)
        actor->ready_tick = world->tick + ticks;
}

void inflict_daze(struct world *world, const struct actor *attacker,
                  struct actor *victim, int ticks)
{
    if (is_immune_to_daze(world, victim))
        return;
    if (((match_has_combat(world) && attacker->player_number) ||
         actor_serves_rival(world, attacker)) &&
        world_is_player(world, victim) && ticks > OPPONENT_DAZE_TICKS)
        ticks = OPPONENT_DAZE_TICKS;
    if (actor_serves_rival(world, victim) && ticks > RIVAL_DAZE_TICKS)
        ticks = RIVAL_DAZE_TICKS;
    if (is_rival_body(world, victim))
        actor_get_player(world, victim)->immunity_end_tick =
            world->tick + RIVAL_IMMUNITY_TICKS;
    daze_actor(world, victim, ticks);
    world_emit_event(world, EVENT_DAZED, attacker, victim);
    if (!world_is_player(world, attacker))
        return;
    struct player *player = actor_get_player(world, attacker);
    /* With PERK_FORCE, walking would otherwise recruit every enemy. */
    const bool is_walking =
        attacker->flags & FLAGS_MOVE && !(attacker->flags & FLAG_ACT);
    if (player_has_perk(player, PERK_CHARM) && !is_walking)
        charm_actor(world, player, victim);
    /* A daze is usually the preparation of a hop. */
    if (world->mechanics.has_selection && attacker->flags & FLAG_ACT &&
        !world_is_player(world, victim))
        player->mark = world_get_index(world, victim);
}
