#include "world/spirit.h"

#include "world/combat.h"
#include "world/fog.h"
#include "world/locomotion.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/burnout.h"
#include "world/mechanics/flood.h"
#include "world/mechanics/perk_effects.h"
#include "world/mechanics/seals.h"
#include "world/nests.h"

#include <assert.h>

/* Multiples of the usual cooldown. */
constexpr int DEATH_HOP_FACTOR = 3;
constexpr int AMBUSH_FACTOR = 2;

void player_enter_body(struct world *world, struct player *player,
                       struct actor *host, int mind)
{
    struct actor *old_body = player_get_body(world, player);
    if (old_body) {
        world_release_body(world, old_body);
        actor_set_mind(old_body, player->original_mind);
    }
    assert(!world_is_player(world, host));
    world->defeat_count += is_capture_counted(world, host);
    if (host->player_number)
        dismiss_ally(world, host);
    player->body = world_get_index(world, host);
    player->burnout_tick = 0;
    player->was_spared = false;
    player->mark = NO_ACTOR;
    player->is_mark_locked = false;
    player->last_mind = 0;
    player->original_mind = host->mind;
    host->player_number = player_get_number(world, player);
    actor_set_mind(host, mind);
    nests_set_membership(world, host, NO_POINT);
    host->state = STATE_NORMAL;
    host->ready_tick = world->tick;
    host->flags = 0;
}

/* Returns the mark if the player can hop into it now, otherwise nullptr. */
static const struct actor *get_available_host(const struct world *world,
                                              const struct player *player)
{
    const struct actor *host = player_get_mark(world, player);
    /* The mark may have died or been entered earlier in this tick. */
    return host && host->health && !world_is_player(world, host) &&
                   world->tick >= player->hop_ready_tick
               ? host
               : nullptr;
}

/* Recruits `old_body` under `has_loyalty`, or if `player` has a spare mind or
 * PERK_RECALL; otherwise dazes it. */
static void leave_body(struct world *world, const struct player *player,
                       struct actor *old_body)
{
    if (player->progress.spare_mind || player_has_perk(player, PERK_RECALL) ||
        world->mechanics.has_loyalty)
        recruit_ally(world, player, old_body, get_ally_mind(world, player));
    if (old_body->player_number)
        start_cooldown(world, old_body, LENGTH_STRAIGHT);
    else
        daze_actor(world, old_body, HOP_DAZE_TICKS);
}

/* Moves the spirit from the actor at `origin` into `host`. */
static void execute_hop(struct world *world, struct player *player,
                        struct point origin, struct actor *host)
{
    struct actor *old_body = player_get_body(world, player);
    const bool is_ambush =
        !host->player_number && !actor_can_be_entered(world, host);
    player_enter_body(world, player, host, player_get_mind(world, player));
    /* With mercy, the host can still dodge an attack that is under way. */
    if (world->mechanics.has_mercy)
        host->ready_tick = world->tick + 1;
    else
        start_cooldown(world, host, LENGTH_STRAIGHT);
    player->hop_ready_tick = world->tick + (is_ambush ? AMBUSH_FACTOR : 1) *
                                               player_get_hop_cooldown(player);
    player->progress.hop_count++;
    if (old_body && old_body->health)
        leave_body(world, player, old_body);
    perks_handle_hop(world, player, origin);
}

bool player_try_hop(struct world *world, struct player *player)
{
    const struct actor *old_body = player_get_body(world, player);
    struct actor *host = player_get_mark(world, player);
    if (!get_available_host(world, player)) {
        world_emit_event(world, EVENT_HOP_FAILED, old_body, nullptr);
        return false;
    }
    world_emit_event(world, EVENT_HOPPED, old_body, host);
    const struct mind_state memory = old_body->memory;
    execute_hop(world, player, old_body->position, host);
    host->flags = old_body->flags;
    host->memory = memory;
    return true;
}

const struct actor *find_death_hop_host(const struct world *world,
                                        const struct player *player,
                                        struct point position)
{
    const struct actor *ally = find_spare_ally(world, player, position);
    if (ally && !ally->ally_seconds)
        return ally;
    const struct actor *mark = get_available_host(world, player);
    return mark || world->tick < player->hop_ready_tick ? mark : ally;
}

void apply_death_hops(struct world *world)
{
    for (int i = 0; world->mechanics.has_mercy && i < world->events.count;
         i++) {
        const struct event loss = world->events.items[i];
        if (loss.kind != EVENT_BODY_LOST)
            continue;
        struct player *player = &world->players[loss.object_player - 1];
        const struct actor *host =
            find_death_hop_host(world, player, loss.position);
        if (!host)
            continue;
        struct event hop = {.kind = EVENT_HOPPED,
                            .subject = loss.object,
                            .object = host->species,
                            .subject_player = loss.object_player,
                            .position = host->position};
        world->events.items[i] = hop;
        hop.kind = EVENT_HOP_ON_DEATH;
        VECTOR_PUSH(world->events) = hop;
        execute_hop(world, player, loss.position,
                    world_get_actor_at(world, host->position));
        player->hop_ready_tick =
            world->tick + DEATH_HOP_FACTOR * player_get_hop_cooldown(player);
    }
}

void player_update_burnout(struct world *world, struct player *player)
{
    const int remaining_ticks = burnout_get_remaining_ticks(world, player);
    struct actor *body = player_get_body(world, player);
    if (remaining_ticks == BURNOUT_NEVER)
        player->burnout_tick = 0; /* an absent player returns to a full timer */
    if (remaining_ticks == BURNOUT_NEVER || !body->health)
        return;
    if (!player->burnout_tick)
        player->burnout_tick = world->tick + remaining_ticks;
    /* Under the flood, the timer loses further ticks. */
    const int extra_ticks = flood_get_lead(world, body->position) < 0 &&
                                    remaining_ticks > FLOOD_BURNOUT_FACTOR
                                ? FLOOD_BURNOUT_FACTOR - 1
                                : 0;
    player->burnout_tick -= extra_ticks;
    const int warning_ticks = burnout_get_warning_ticks(world, body->species);
    if (remaining_ticks >= warning_ticks &&
        remaining_ticks - extra_ticks <= warning_ticks)
        world_emit_event(world, EVENT_BURNOUT_NEAR, body, nullptr);

    if (remaining_ticks ||
        (world->tick - player->burnout_tick) % BURNOUT_DAMAGE_INTERVAL_TICKS)
        return;
    world_emit_event(world, EVENT_BURNED, nullptr, body);
    if (--body->health == 0)
        kill_actor(world, body, CAUSE_BURNOUT);
}

void update_player_views(struct world *world)
{
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        if (player->body == NO_ACTOR)
            continue;
        fog_update_view(world, player);
        player_update_mark(world, player);
    }
}

void player_set_mind(struct world *world, struct player *player, int mind)
{
    struct actor *body = player_get_body(world, player);
    player->is_mark_locked = false; /* another mind selects by turning */
    if (body)
        actor_set_mind(body, mind);
    else
        player->last_mind = (uint8_t)mind;
}
