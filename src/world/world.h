/* Creating and modifying a world. These functions and the step keep the
 * derived indexes consistent, so use them for every change. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "world/state.h"

/* Initializes a world with no actors. Takes ownership of `tiles`, whose border
 * must be TILE_WALL. */
void world_init(struct world *world, const struct ruleset *rules,
                struct grid tiles, uint64_t seed);
void world_free(struct world *world);

/* Returns the initial state of the player at `index`. */
struct player make_player(int index);

/* Returns the lives of a new player. */
int world_get_initial_lives(const struct world *world);

/* Sets the player count: appends players without bodies, or removes the last
 * players and their bodies. */
void world_set_player_count(struct world *world, int count);

/* Returns the index of the player named `name`, or -1. */
int world_find_player(const struct world *world, const char *name);

/* Detaches `body` from its player, making it an ordinary actor. */
void world_release_body(struct world *world, struct actor *body);

/* Sets the tile at `position` to `kind` and emits EVENT_TILE_CHANGED, unless it
 * has that kind already. */
void world_set_tile(struct world *world, struct point position, int kind);

/* Returns true if `position` is inside the map, unoccupied, and a tile that
 * `species` can occupy. */
bool world_can_place(const struct world *world, int species,
                     struct point position);

/* Returns true if the actor count is below WORLD_MAX_ACTORS and an id is
 * available. */
static inline bool world_can_add_actor(const struct world *world)
{
    return world->actors.count < WORLD_MAX_ACTORS &&
           world->last_id < UINT32_MAX;
}

/* Adds a new actor. Requires world_can_place() and world_can_add_actor().
 * Adding or removing an actor invalidates actor pointers; removing also
 * invalidates actor indexes. */
struct actor *world_add_actor(struct world *world, int species,
                              struct point position);

/* Adds a copy of `actor` with `cold_fields`, keeping its id and state. Used
 * when loading. */
struct actor *world_insert_actor(struct world *world, const struct actor *actor,
                                 struct cold_fields cold_fields);

/* Removes `actor`; the last actor of the array takes its index. */
void world_remove_actor(struct world *world, struct actor *actor);

/* Moves `actor` to the unoccupied `position`, without the effects of a step. */
void world_relocate_actor(struct world *world, struct actor *actor,
                          struct point position);

/* Like world_relocate_actor(), but the caller updates `world->occupants`. */
static inline void world_set_position(struct world *world, struct actor *actor,
                                      struct point position)
{
    spatial_index_move(&world->actor_index, actor->species, actor->position,
                       position);
    actor->position = position;
}

/* Exchanges the positions of two actors, without the effects of a step. */
void world_swap_positions(struct world *world, struct actor *first,
                          struct actor *second);

/* Swaps the actors at indexes `first` and `second`; positions are unchanged. */
void world_swap_actors(struct world *world, int first, int second);

/* Reinitializes `actor` as a new actor of `species`, keeping its id and
 * position. */
void world_transform_actor(struct world *world, struct actor *actor,
                           int species);

/* Returns the index of the actor with `id`, or NO_ACTOR. Takes linear time. */
int world_find_index(const struct world *world, uint32_t id);
#define world_find_by_id(world, id)                                            \
    world_get_actor(world, world_find_index(world, id))

/* Returns the glyph of the actor or tile at `position`, ignoring fog. */
char world_get_glyph(const struct world *world, struct point position);

/* Appends an event of `kind` and returns it. `subject` and `object` may be
 * nullptr. */
struct event *world_emit_event(struct world *world, enum event_kind kind,
                               const struct actor *subject,
                               const struct actor *object);

/* Returns true if the current tick has an event of `kind`. */
bool world_has_event(const struct world *world, enum event_kind kind);

/* Returns true if the map has a tile of any kind in the mask `kinds`. */
static inline bool world_has_any_tile(const struct world *world, uint64_t kinds)
{
    for (; kinds; kinds &= kinds - 1)
        if (world->tile_counts[__builtin_ctzll(kinds)])
            return true;
    return false;
}

#endif
