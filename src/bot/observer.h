/* Per-bot state: the level data already sent, and the visibility filter. */
#ifndef BOT_OBSERVER_H
#define BOT_OBSERVER_H

#include "level/level.h"
#include "view/message_log.h"

/* Half-extent of a player's viewport, in cells. This bounds a
 * request on a large map without fog. */
constexpr int SCREEN_RADIUS_X = 80;
constexpr int SCREEN_RADIUS_Y = 32;

/* The game state from which a request is serialized. */
struct bot_scene {
    const struct level *level;
    const struct mind_registry *registry;
    long scores[PLAYER_MAX];
    const char *loss_cause; /* nullptr unless the game is lost */
};

/* The state kept for a player that the bot controls. */
struct player_observer {
    bool is_active;
    struct actor last_body;   /* its id is 0 until the player has had a body */
    struct message_log log;   /* each message is sent once */
    int64_t unsent_timestamp; /* of the oldest message not yet sent */
    int hint_index;
    uint8_t *sent_tiles; /* per cell; nullptr until the terrain is sent */
};

/* A zeroed value is a valid initial state. */
struct observer {
    bool is_level_sent;
    struct player_observer players[PLAYER_MAX];

    /* The visible cell set of the current request. */
    uint8_t *sight_stamps; /* per cell: `stamp` if a listed actor sees it */
    uint8_t stamp;
    VECTOR(int) listed_players; /* indexes */
};

void observer_free(struct observer *observer);

/* Resets the per-level state of `observer`. Call when the world is replaced. */
void observer_invalidate(struct observer *observer);

/* Activates the state of each player whose mind is `mind_index`, and resets
 * that of the others. With `is_new_tick`, logs the last tick's messages. */
void observer_update(struct observer *observer, const struct level *level,
                     const struct mind_registry *registry, int mind_index,
                     bool is_new_tick);

/* Clears the visible cell set, for a new request. */
void observer_clear_sight(struct observer *observer, const struct world *world);

/* Adds `position`, which must be inside the map, to the visible cell set. */
static inline void observer_add_sight(struct observer *observer,
                                      const struct world *world,
                                      struct point position)
{
    observer->sight_stamps[grid_get_cell(&world->tiles, position)] =
        observer->stamp;
}

/* Returns true if the screen of a listed player includes `position` and has its
 * tile, visible or remembered. */
bool observer_knows_tile(const struct observer *observer,
                         const struct world *world, struct point position);

/* Returns true if a listed actor, or the screen of a listed player, has
 * `position` in its current field of view. */
bool observer_can_see(const struct observer *observer,
                      const struct world *world, struct point position);

#endif
