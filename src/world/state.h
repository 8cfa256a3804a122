/* The state of a world, its derived indexes, and inline accessors. */
#ifndef WORLD_STATE_H
#define WORLD_STATE_H

#include "base/alloc.h"
#include "base/random.h"
#include "grid/spatial_index.h"

#include "world/actor.h"
#include "world/event.h"
#include "world/mechanics/goal_list.h"
#include "world/mechanics/trip.h"
#include "world/player.h"
#include "world/ruleset.h"

constexpr int TICKS_PER_SECOND = 30;
constexpr int WORLD_MAX_SIDE = 4096;
constexpr int WORLD_MAX_ACTORS = 1'000'000;
/* Low enough that adding any timer to a tick fits in int32_t. */
constexpr int WORLD_MAX_TICK = 2'000'000'000;
constexpr int NO_ACTOR = -1; /* the null actor index */

struct bolt {
    struct point position;
    uint8_t heading;
    uint8_t remaining_ticks; /* advances one cell when this is even */
    uint8_t species;         /* the shooter's species */
    uint8_t player_number;   /* the shooter's, or NO_PLAYER */
    bool is_from_ally;
};

struct nest {
    struct point position;
    uint8_t species;      /* SPECIES_NONE if unassigned */
    uint8_t target_count; /* the member count that it maintains */
    uint8_t mind;         /* of new members; 0 for that of the species */
    uint8_t wait_seconds; /* time spent below its target member count */
    int member_count;     /* derived from the actors' `nest_position` */
};

/* The data of one tile; see world/mechanics/fixtures.h. Zero means none. */
struct fixture {
    struct point position;
    uint8_t group;  /* links a shrine's offers, or plates and portcullises */
    uint8_t mind;   /* a shrine's offer: a registry index */
    enum perk perk; /* a shrine's offer */
    /* An exit's destination; opaque to the world. */
    uint8_t theme, quest, modifier;
    uint8_t open_ticks; /* remaining ticks until a portcullis closes */
};

/* Returns the index of the first of `count` items at or after `position` in
 * row-major order. Each item of `item_size` bytes begins with its position. */
static inline int find_position_lower_bound(const void *items, int count,
                                            size_t item_size,
                                            struct point position)
{
    int low = 0;
    for (int high = count; low < high;) {
        const int middle = (low + high) / 2;
        const struct point *other =
            (const void *)((const char *)items + (size_t)middle * item_size);
        if (other->y != position.y ? other->y < position.y
                                   : other->x < position.x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#define VECTOR_FIND_POSITION(vector, position)                                 \
    find_position_lower_bound((vector).items, (vector).count,                  \
                              sizeof *(vector).items, position)

/* Optional rules. Zero disables each. */
struct mechanics {
    uint16_t burnout_seconds; /* see world/mechanics/burnout.h */
    bool has_hazards;         /* knockback into terrain kills; a dash dazes */
    bool has_selection; /* see can_swap_with() and player_select_next_mark() */
    bool has_loyalty;   /* every body that is left becomes a permanent ally */
    bool has_mercy;     /* see is_protected_by_mercy() and apply_death_hops() */
    uint8_t fury; /* extra damage of each attack by a species that has prey */
    uint8_t recruit_mind; /* assigned to an actor that a player bites */
    uint8_t alarm_mind; /* assigned to the predators near a gem that is taken */
    bool is_map_known;  /* fog hides only actors and changes */
    /* See world/mechanics/seals.h. */
    uint16_t seal_gem_count, seal_defeat_count;
    /* See world/mechanics/flood.h. */
    uint8_t flood_tile;
    uint8_t flood_ticks; /* per column */
    uint8_t flood_lead; /* in columns; it hurries while every player has more */
    uint16_t flood_end; /* the first column that stays dry; 0 for none */
    /* See world/mechanics/match.h. */
    uint16_t gem_supply;     /* gems are added while the map has fewer */
    uint8_t bounty_percent;  /* of a player's gems, paid to its killer */
    uint8_t respawn_seconds; /* delay until a player gets a new body */
};

/* See world/mechanics/trips.h. */
struct crowd_rules {
    bool has_open_exits; /* `exits all`: any actor on an exit leaves */
    bool renews_goals;   /* `goals renew`: an arrival starts a new trip */
};

/* Totals that persist across levels. */
struct statistics {
    int64_t action_count, move_count;     /* summed over all actors */
    int64_t escape_count, delivery_count; /* see struct crowd_rules */
};

struct ecology {
    bool is_enabled;
    int32_t regrow_ticks; /* mean time for floor to become grass; 0 disables */
    struct diet diets[SPECIES_MAX];
};

/* An entry of the action queue, for phases in which order affects the
 * result. */
struct queued_action {
    uint64_t priority;
    int actor, target;
};

/* A requested one-cell move; see world/movement.c. */
struct move_request {
    int actor;
    int from_cell;
    int claimant; /* index + 1 of the move that gets `from_cell`, or 0 */
    uint8_t heading;
    bool has_entered;
    bool has_effects; /* caches may_have_entry_effects() */
};

struct world {
    struct ruleset rules; /* constant for the life of the world */

    /* The state, which is saved and hashed. The members from `seed` up to
     * `tiles` are plain data: a snapshot copies them as one block. */
    uint64_t seed;
    int32_t tick;
    uint32_t last_id;
    uint8_t species_minds[SPECIES_MAX]; /* by species, for new actors */
    struct statistics statistics;
    struct ecology ecology;
    struct goal_list goals;
    struct mechanics mechanics;
    uint16_t defeat_count; /* see count_defeat() */
    uint16_t flood_column; /* the first dry column */
    struct crowd_rules crowd_rules;
    bool has_fog;
    int player_count;
    struct grid tiles;
    VECTOR(struct actor) actors; /* no result depends on their order */
    VECTOR(struct cold_fields) cold_fields; /* by actor index */
    /* By actor index, or empty until an actor has a goal. Kept out of struct
     * actor to avoid memory overhead in worlds without goals. */
    VECTOR(struct trip) trips;
    VECTOR(struct bolt) bolts;
    VECTOR(struct nest) nests; /* one for each nest tile, in row-major order */
    VECTOR(struct fixture) fixtures; /* in row-major order */
    /* Slots from player_count on are valid players without a body. */
    struct player players[PLAYER_MAX];

    /* Indexes derived from the state. */
    int32_t *occupants; /* per cell: actor index + 1, or 0 if empty */
    struct spatial_index actor_index; /* one layer per species */
    struct spatial_index grass_index;
    struct transparency_map transparency;
    int population[SPECIES_MAX];
    int tile_counts[TILE_MAX];
    uint32_t passability_revision; /* counts the changes that alter a route */
    bool may_have_allies; /* if false, the step skips the scan for allies */

    /* The last tick's events, and scratch buffers of the step. */
    VECTOR(struct event) events;
    VECTOR(int32_t) ready_actors; /* actor indexes */
    VECTOR(struct move_request) moves;
    /* Indexes into `moves`. `move_indexes` is by actor index, and is stale for
     * an actor without a request. */
    VECTOR(int32_t) move_indexes, collisions, claimants;
    VECTOR(struct queued_action) action_queue;
    VECTOR(struct point) dead_positions;
};

static inline const struct species *actor_get_species(const struct world *world,
                                                      const struct actor *actor)
{
    return &world->rules.species[actor->species];
}

static inline bool actor_is_hurt(const struct world *world,
                                 const struct actor *actor)
{
    return 2 * actor->health <= actor_get_species(world, actor)->max_health;
}

static inline bool actor_can_be_entered(const struct world *world,
                                        const struct actor *actor)
{
    return !actor_get_species(world, actor)->is_strong ||
           actor_is_hurt(world, actor) || actor->state == STATE_DAZED;
}

static inline int world_get_index(const struct world *world,
                                  const struct actor *actor)
{
    /* NOLINTNEXTLINE(*NullPointerArithm): `items` contains `actor` */
    return (int)(actor - world->actors.items);
}

/* Gives `pointer` the constness of `owner`, as strchr() does in C23. */
#define WORLD_QUALIFY(owner, type, pointer)                                    \
    _Generic((owner),                                                          \
        const struct world *: (const type *)(pointer),                         \
        struct world *: (pointer))

/* The unqualified implementation of the accessors below. */
static inline struct actor *get_actor_pointer(const struct world *world,
                                              int index)
{
    return index == NO_ACTOR ? nullptr : &world->actors.items[index];
}

/* Returns the actor at `index`, or nullptr for NO_ACTOR. */
#define world_get_actor(world, index)                                          \
    WORLD_QUALIFY(world, struct actor, get_actor_pointer(world, index))

/* Returns the cold fields of `actor`, which must point into `world->actors`. */
#define actor_get_cold_fields(world, actor)                                    \
    WORLD_QUALIFY(world, struct cold_fields,                                   \
                  &(world)->cold_fields.items[world_get_index(world, actor)])

/* Returns the position of the nest of `actor`, or NO_POINT. In a world without
 * nests, avoids the cache miss on its cold fields. */
static inline struct point actor_get_nest_position(const struct world *world,
                                                   const struct actor *actor)
{
    return world->nests.count
               ? actor_get_cold_fields(world, actor)->nest_position
               : NO_POINT;
}

/* Returns the actor at `position` (inside the map or on its border), or
 * nullptr. */
#define world_get_actor_at(world, position)                                    \
    world_get_actor(                                                           \
        world,                                                                 \
        (world)->occupants[grid_get_cell(&(world)->tiles, position)] - 1)

/* Each returns nullptr if the player has no such actor. */
#define player_get_body(world, player) world_get_actor(world, (player)->body)
#define player_get_mark(world, player) world_get_actor(world, (player)->mark)
#define world_get_first_body(world) player_get_body(world, (world)->players)

/* Returns the player of `actor`, whose `player_number` must not be
 * NO_PLAYER. */
#define actor_get_player(world, actor)                                         \
    (&(world)->players[(actor)->player_number - 1])

static inline uint8_t player_get_number(const struct world *world,
                                        const struct player *player)
{
    return (uint8_t)(player - world->players + 1);
}

/* Returns the mind of the player's body, or of its last body if it has none. */
static inline int player_get_mind(const struct world *world,
                                  const struct player *player)
{
    return player->body == NO_ACTOR ? player->last_mind
                                    : world->actors.items[player->body].mind;
}

/* Returns true if `actor`, which may be nullptr, is the body of a player. */
static inline bool world_is_player(const struct world *world,
                                   const struct actor *actor)
{
    return actor && actor->player_number &&
           actor_get_player(world, actor)->body ==
               world_get_index(world, actor);
}

/* Returns the number of the player whose body is `actor`, or NO_PLAYER. */
static inline uint8_t actor_get_player_number(const struct world *world,
                                              const struct actor *actor)
{
    return world_is_player(world, actor) ? actor->player_number : NO_PLAYER;
}

/* Returns true if `actor` has a player but is not that player's body. */
static inline bool actor_is_ally(const struct world *world,
                                 const struct actor *actor)
{
    return actor->player_number && !world_is_player(world, actor);
}

/* Returns true if `actor`, which may be nullptr, is the body of a player that
 * has `perk`. */
static inline bool actor_has_perk(const struct world *world,
                                  const struct actor *actor, enum perk perk)
{
    return world_is_player(world, actor) &&
           player_has_perk(actor_get_player(world, actor), perk);
}

static inline bool world_is_ready(const struct world *world,
                                  const struct actor *actor)
{
    return actor->ready_tick <= world->tick;
}

/* Returns true if the world has an exit, a gem, or a `win` or `lose` line. */
static inline bool world_has_goal(const struct world *world)
{
    return world->goals.count || world->tile_counts[TILE_EXIT] ||
           world->tile_counts[TILE_SEALED_EXIT] || world->tile_counts[TILE_GEM];
}

/* Returns the tie-break priority of actor `id` at `world->tick`. Distinct ids
 * give distinct values; the lower value wins. */
static inline uint64_t get_actor_priority(const struct world *world,
                                          uint32_t id)
{
    return random_mix(world->seed * RANDOM_INCREMENT +
                      ((uint64_t)world->tick << 32 | id));
}

/* Returns true if `species` eats, breeds and starves in `world`. */
static inline bool ecology_applies_to(const struct world *world, int species)
{
    return world->ecology.is_enabled &&
           world->ecology.diets[species].initial_energy;
}

#endif
