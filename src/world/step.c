#include "world/step.h"

#include "world/action_queue.h"
#include "world/bolts.h"
#include "world/ecology.h"
#include "world/locomotion.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/flood.h"
#include "world/mechanics/goals.h"
#include "world/mechanics/match.h"
#include "world/mechanics/perk_effects.h"
#include "world/mechanics/seals.h"
#include "world/mechanics/triggers.h"
#include "world/mechanics/trips.h"
#include "world/movement.h"
#include "world/spawn.h"
#include "world/spirit.h"

void append_ready_actors(struct world *world, int first, int end)
{
    VECTOR_RESERVE(world->ready_actors, world->actors.count);
    const struct actor *actors = world->actors.items;
    const int32_t tick = world->tick;
    int32_t *ready = world->ready_actors.items;
    long count = world->ready_actors.count;
#pragma GCC unroll 8
    for (int i = first; i < end; i++) {
        ready[count] = i;
        count += actors[i].ready_tick <= tick;
    }
    world->ready_actors.count = (int)count;
}

void collect_ready_actors(struct world *world)
{
    world->ready_actors.count = 0;
    append_ready_actors(world, 0, world->actors.count);
}

static void process_hop(struct world *world, struct player *player)
{
    const struct actor *body = player_get_body(world, player);
    if (!body || !world_is_ready(world, body))
        return;
    if (body->flags == FLAGS_NEXT_MARK && world->mechanics.has_selection) {
        player_select_next_mark(world, player);
        return;
    }
    if (body->flags & FLAG_HOP && player_try_hop(world, player)) {
        world->statistics.action_count++;
        return;
    }
    const int heading = flags_to_heading(body->flags);
    if (heading != HEADING_NONE && heading != body->facing &&
        !player->is_mark_locked)
        player->mark = NO_ACTOR; /* turning selects a new mark */
}

/* Partitions the ready actors into `action_queue` (acts) and `moves`. */
static void partition_actions(struct world *restrict world)
{
    movement_reserve_requests(world);
    world->action_queue.count = 0;
    struct move_request *const moves = world->moves.items;
    int32_t *const move_indexes = world->move_indexes.items;
    int move_count = 0;
    struct actor *const actors = world->actors.items;
    const int32_t *const ready = world->ready_actors.items;
    for (int i = 0, count = world->ready_actors.count; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            PREFETCH(actors[ready[i + PREFETCH_DISTANCE]]);
        const int index = ready[i];
        struct actor *actor = &actors[index];
        actor->was_blocked = false;
        if (actor->state != STATE_NORMAL || actor->flags & FLAG_ACT) {
            if (actor->state == STATE_DAZED && world_is_ready(world, actor))
                actor->state = STATE_NORMAL;
            if (actor->flags & FLAG_ACT || actor->state == STATE_WINDUP) {
                enqueue_action(world, actor, NO_ACTOR);
                continue;
            }
        }
        const int heading = flags_to_heading(actor->flags);
        move_indexes[index] = move_count;
        moves[move_count] = (struct move_request){
            .actor = index,
            .from_cell = grid_get_cell(&world->tiles, actor->position),
            .heading = (uint8_t)heading};
        move_count += heading != HEADING_NONE;
    }
    world->moves.count = move_count;
}

/* Starts the windup of the act of `actor`, if it has one; otherwise performs
 * the act. After a windup, the act is performed regardless of the flags. */
static void execute_act(struct world *world, struct actor *actor)
{
    const struct act *act = &actor_get_species(world, actor)->act;
    if (actor->state != STATE_WINDUP) {
        if (flags_to_heading(actor->flags) != HEADING_NONE)
            actor->facing = (uint8_t)flags_to_heading(actor->flags);
        world->statistics.action_count++;
        if (act->windup_ticks) {
            actor->state = STATE_WINDUP;
            actor->ready_tick =
                world->tick + (actor_has_perk(world, actor, PERK_SNAP)
                                   ? (act->windup_ticks + 1) / 2
                                   : act->windup_ticks);
            return;
        }
    }
    actor->state = STATE_NORMAL;
    start_cooldown(world, actor, LENGTH_STRAIGHT);
    world_emit_event(world, EVENT_ACTED, actor, nullptr);
    act->perform(world, actor);
}

static void execute_queued_acts(struct world *world)
{
    sort_action_queue(world);
    for (int i = 0; i < world->action_queue.count; i++) {
        struct actor *actor =
            world_get_actor(world, world->action_queue.items[i].actor);
        if (actor->health && world_is_ready(world, actor))
            execute_act(world, actor);
    }
}

static void remove_dead_actors(struct world *world)
{
    for (int i = 0; i < world->dead_positions.count; i++)
        world_remove_actor(
            world, world_get_actor_at(world, world->dead_positions.items[i]));
    world->dead_positions.count = 0;
}

static void update_players(struct world *world)
{
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (!body)
            continue;
        collect_gem(world, &world->players[i], body->position);
        perks_update(world, &world->players[i]);
        if (!player_is_active(&world->players[i]))
            continue;
        take_shrine_offer(world, &world->players[i]);

        if (grid_get_kind(&world->tiles, body->position) == TILE_EXIT)
            world_emit_event(world, EVENT_EXIT, body, nullptr);
    }
    update_player_views(world);
}

/* If players can respawn, stores the position and species of each player whose
 * `start_position` is unset. */
static void record_respawn_points(struct world *world)
{
    if (!world->goals.initial_lives && !goals_has_unlimited_lives(world))
        return;
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        const struct actor *body = player_get_body(world, player);
        if (body && !point_is_valid(player->start_position)) {
            player->start_position = body->position;
            player->start_species = body->species;
        }
    }
}

void step_world(struct world *world)
{
    world->events.count = 0;
    record_respawn_points(world);
    update_gates(world);
    update_seals(world);
    /* The order rotates, so that no player always wins a contested host. */
    for (int i = 0; i < world->player_count; i++)
        process_hop(world,
                    &world->players[(world->tick + i) % world->player_count]);
    partition_actions(world);
    execute_queued_acts(world);
    movement_update(world);
    bolts_update(world);
    ecology_update(world);
    flood_update(world);
    for (int i = 0; i < world->player_count; i++)
        player_update_burnout(world, &world->players[i]);
    apply_death_hops(world);
    match_update(world);
    remove_dead_actors(world);
    trips_update(world);
    allies_update(world);
    respawn_at_nests(world);
    world->tick++;
    update_players(world);
}
