/* The moves of a tick are simultaneous. They run in three phases:
 *
 * 1. An actor enters its destination if that is empty, and keeps its origin
 *    occupied as well. Any other move is a collision.
 * 2. A collision with an actor that has just entered is decided by priority,
 *    and the loser stays at its origin. A collision with any other actor is a
 *    contact, or a claim on that actor's cell.
 * 3. Each origin is released, and its claimant enters it.
 *
 * A chain of actors therefore moves in one tick, while a swap or a cycle does
 * not move. Until phase 3, positions are provisional and depend on the order of
 * the moves, so no rule may read another actor's position. */
#include "world/movement.h"

#include "world/action_queue.h"
#include "world/contact.h"
#include "world/locomotion.h"
#include "world/mechanics/allies.h"

#include <string.h>
#include <sys/param.h>

/* Phases 1 and 2 alternate, so that a collision's data is still cached. */
constexpr int CHUNK_MOVE_COUNT = 2048;
/* Layers of the spatial index up to this size stay cached without a prefetch.
 */
constexpr int MAX_CACHED_BLOCK_COUNT = 8192;

static inline int get_destination(const struct world *world,
                                  const struct move_request *move)
{
    return move->from_cell + world->tiles.offsets[move->heading];
}

static inline struct actor *get_mover(const struct world *world,
                                      const struct move_request *move)
{
    return &world->actors.items[move->actor];
}

/* Returns the request of the actor at `index` in this tick, or nullptr. */
static struct move_request *find_move(const struct world *world, int index)
{
    const int move_index = world->move_indexes.items[index];
    return move_index < world->moves.count &&
                   world->moves.items[move_index].actor == index
               ? &world->moves.items[move_index]
               : nullptr;
}

PREFETCH_FUNCTION void prefetch_move(const struct world *world,
                                     const struct move_request *move)
{
    PREFETCH(*get_mover(world, move));
    PREFETCH(world->occupants[get_destination(world, move)]);
    PREFETCH(world->tiles.cells[get_destination(world, move)]);
    PREFETCH(world->tiles.cells[move->from_cell]);
}

/* Reads the actor, so call it well after prefetch_move(). */
PREFETCH_FUNCTION void prefetch_index_word(const struct world *world,
                                           const struct move_request *move)
{
    const struct actor *actor = get_mover(world, move);
    PREFETCH(*spatial_index_get_word(&world->actor_index, actor->species,
                                     actor->position));
}

/* Returns a passable orthogonal component of the blocked heading
 * `actor->facing`, or HEADING_NONE. */
static int find_slide_heading(const struct world *world,
                              const struct actor *actor, int cell)
{
    if (!heading_is_diagonal(actor->facing))
        return HEADING_NONE;
    const uint64_t passable = actor_get_species(world, actor)->passable_tiles;
    const int left = heading_rotate(actor->facing, 1);
    const int right = heading_rotate(actor->facing, -1);
    const uint8_t *kinds = &world->tiles.cells[cell];
    const bool is_left_open =
        mask_has(passable, kinds[world->tiles.offsets[left]]);
    const bool is_right_open =
        mask_has(passable, kinds[world->tiles.offsets[right]]);
    if (is_left_open && is_right_open)
        return get_actor_priority(world, actor->id) & 1 ? left : right;
    return is_left_open ? left : is_right_open ? right : HEADING_NONE;
}

static void emit_blocked_event(struct world *world, const struct actor *body)
{
    const struct point position = point_step(body->position, body->facing);
    struct event *event = world_emit_event(world, EVENT_BLOCKED, body, nullptr);
    event->object = (uint8_t)grid_get_kind(&world->tiles, position);
    event->position = position;
}

/* Adjusts `move` to the terrain, and starts the cooldown of `actor`. Returns
 * false if the terrain blocks the move. */
static inline bool resolve_destination(struct world *world, struct actor *actor,
                                       struct move_request *move)
{
    actor->facing = move->heading;
    if (!grid_can_step(&world->tiles,
                       actor_get_species(world, actor)->passable_tiles,
                       move->from_cell, move->heading)) {
        move->heading =
            (uint8_t)find_slide_heading(world, actor, move->from_cell);
        if (move->heading == HEADING_NONE && world_is_player(world, actor))
            emit_blocked_event(world, actor);
    }
    start_cooldown(world, actor, heading_get_length(move->heading));
    return move->heading != HEADING_NONE;
}

/* Moves `actor` to the destination of `move`. Its origin stays occupied. */
static inline void enter_destination(struct world *world, struct actor *actor,
                                     struct move_request *move)
{
    const int cell = get_destination(world, move);
    world->occupants[cell] = move->actor + 1;
    move->has_entered = true;
    move->has_effects = may_have_entry_effects(world, actor, cell);
    actor->was_blocked = false;
    world_set_position(world, actor,
                       point_step(actor->position, move->heading));
}

/* Undoes enter_destination(), for another actor to enter the cell. */
static void return_to_origin(struct world *world, struct move_request *move)
{
    struct actor *actor = get_mover(world, move);
    move->has_entered = false;
    actor->was_blocked = true;
    world_set_position(world, actor,
                       grid_get_position(&world->tiles, move->from_cell));
}

/* Phase 1, for the moves with indexes in [`first`, `end`). Replaces
 * `world->collisions`. */
[[gnu::flatten]] static void start_moves(struct world *restrict world,
                                         int first, int end)
{
    struct move_request *const moves = world->moves.items;
    const int prefetch_end = world->moves.count - PREFETCH_DISTANCE;
    const bool is_index_large =
        world->actor_index.layer_size > MAX_CACHED_BLOCK_COUNT;
    int32_t *collision = world->collisions.items;
    world->statistics.action_count += end - first;
    for (int i = first; i < end; i++) {
        struct move_request *move = &moves[i];
        if (i < prefetch_end) {
            prefetch_move(world, move + PREFETCH_DISTANCE);
            if (is_index_large)
                prefetch_index_word(world, move + PREFETCH_DISTANCE / 2);
        }
        struct actor *actor = get_mover(world, move);
        if (!actor->health || !world_is_ready(world, actor)) {
            /* It was killed or dazed by an act in this tick. */
            world->statistics.action_count--;
        } else if (!resolve_destination(world, actor, move)) {
            actor->was_blocked = true;
        } else if (world->occupants[get_destination(world, move)]) {
            actor->was_blocked = true;
            *collision++ = i;
        } else {
            enter_destination(world, actor, move);
        }
    }
    world->collisions.count = (int)(collision - world->collisions.items);
}

static bool has_priority(const struct world *world,
                         const struct move_request *move,
                         const struct move_request *other)
{
    return get_actor_priority(world, get_mover(world, move)->id) <
           get_actor_priority(world, get_mover(world, other)->id);
}

/* Queues a melee attack and returns true if `occupant` is hostile to `actor`.
 * Otherwise queues a swap, if `actor` is a player's body that can make one. */
static bool enqueue_contact(struct world *world, const struct actor *actor,
                            const struct actor *occupant)
{
    const bool is_hostile =
        actor->player_number | occupant->player_number
            ? actors_are_hostile(world, actor, occupant)
            : ruleset_are_enemies(&world->rules, actor->species,
                                  occupant->species);
    if (is_hostile || (world_is_player(world, actor) &&
                       can_swap_with(world, actor, occupant)))
        enqueue_action(world, actor, world_get_index(world, occupant));
    return is_hostile;
}

static void resolve_collision(struct world *world, int move_index)
{
    struct move_request *const moves = world->moves.items;
    struct move_request *move = &moves[move_index];
    const int cell = get_destination(world, move);
    const int occupant = world->occupants[cell] - 1;
    struct move_request *other = find_move(world, occupant);
    if (other && other->has_entered && other->from_cell != cell) {
        /* The cell was empty at the start of the tick. */
        if (has_priority(world, move, other)) {
            return_to_origin(world, other);
            enter_destination(world, get_mover(world, move), move);
        }
        return;
    }
    if (enqueue_contact(world, get_mover(world, move),
                        &world->actors.items[occupant]))
        return;
    if (other && (!other->claimant ||
                  has_priority(world, move, &moves[other->claimant - 1])))
        other->claimant = move_index + 1;
}

/* Phase 2. */
static void resolve_collisions(struct world *world)
{
    const int32_t *collisions = world->collisions.items;
    const int prefetch_end = world->collisions.count - PREFETCH_DISTANCE;
    for (int i = 0; i < world->collisions.count; i++) {
        if (i < prefetch_end) {
            const struct move_request *upcoming =
                &world->moves.items[collisions[i + PREFETCH_DISTANCE / 4]];
            const int occupant =
                world->occupants[get_destination(world, upcoming)] - 1;
            PREFETCH(world->actors.items[occupant]);
            PREFETCH(world->move_indexes.items[occupant]);
        }
        resolve_collision(world, collisions[i]);
    }
}

/* Completes `move`, and appends its claimant to `world->claimants`. */
static inline void release_origin(struct world *world,
                                  const struct move_request *move)
{
    world->occupants[move->from_cell] = 0;
    world->statistics.move_count++;
    if (move->has_effects)
        apply_entry_effects(world, get_mover(world, move),
                            grid_get_position(&world->tiles, move->from_cell));
    if (move->claimant)
        VECTOR_PUSH(world->claimants) = move->claimant - 1;
}

/* Phase 3. */
static void finish_moves(struct world *restrict world)
{
    struct move_request *const moves = world->moves.items;
    const int prefetch_end = world->moves.count - PREFETCH_DISTANCE;
    world->claimants.count = 0;
    for (int i = 0, count = world->moves.count; i < count; i++) {
        if (i < prefetch_end)
            PREFETCH(world->occupants[moves[i + PREFETCH_DISTANCE].from_cell]);
        if (moves[i].has_entered)
            release_origin(world, &moves[i]);
    }
    /* The list grows while a chain continues. */
    for (int i = 0; i < world->claimants.count; i++) {
        const int32_t *claimants = world->claimants.items;
        if (i < world->claimants.count - PREFETCH_DISTANCE) {
            PREFETCH(moves[claimants[i + PREFETCH_DISTANCE / 2]]);
            prefetch_move(world, &moves[claimants[i + PREFETCH_DISTANCE / 4]]);
        }
        struct move_request *move = &moves[claimants[i]];
        enter_destination(world, get_mover(world, move), move);
        release_origin(world, move);
    }
}

/* Applies the queued melee attacks and swaps in priority order, after all
 * moves. */
static void apply_contacts(struct world *world)
{
    sort_action_queue(world);
    for (int i = 0; i < world->action_queue.count; i++) {
        const struct queued_action contact = world->action_queue.items[i];
        struct actor *actor = world_get_actor(world, contact.actor);
        struct actor *target = world_get_actor(world, contact.target);
        apply_contact(world, actor, target);
    }
}

void movement_reserve_requests(struct world *world)
{
    VECTOR_RESERVE(world->moves, world->ready_actors.count);
    while (world->move_indexes.count < world->actors.count)
        VECTOR_PUSH(world->move_indexes) = 0;
}

void movement_update(struct world *world)
{
    const int count = world->moves.count;
    movement_reserve_requests(world); /* for any actor that an act has added */
    VECTOR_RESERVE(world->collisions, MIN(count, CHUNK_MOVE_COUNT));
    world->action_queue.count = 0;
    for (int first = 0; first < count; first += CHUNK_MOVE_COUNT) {
        start_moves(world, first, MIN(first + CHUNK_MOVE_COUNT, count));
        resolve_collisions(world);
    }
    finish_moves(world);
    apply_contacts(world);
}
