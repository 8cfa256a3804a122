/* One running game: a level, its minds, and the tick function that the front
 * ends call. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "base/error.h"
#include "bot/observer.h"
#include "game/initial_level.h"
#include "level/level.h"
#include "mapfile/campaign.h"
#include "minds/path_cache.h"

#include <poll.h>

struct game {
    struct level level;
    struct initial_level initial; /* only on a terminal, outside the dungeon */
    struct campaign campaign;     /* holds `level` at index depth - 1, if any */
    struct mind_registry registry;
    struct mind_cache mind_cache;
    unsigned edit_revision;    /* counts changes made outside a tick */
    VECTOR(struct bot *) bots; /* owned */
    struct bot *failed_bot;  /* the cause of the last TICK_FAILED, or nullptr */
    uint64_t absent_players; /* mask of player indexes; see player.is_absent */
    struct recorder *recorder; /* nullptr when not recording */
    struct trace *trace;       /* nullptr when not tracing */
    struct error last_error; /* Set with TICK_FAILED; may span several lines. */
};

/* The tick counter advances, and `keys` are consumed, only with TICK_DONE. */
enum tick_status {
    TICK_DONE,    /* the results are in world.events */
    TICK_PENDING, /* a bot or the pilot has not finished: see
                     game_get_poll_fds() */
    TICK_FAILED   /* a bot, the recording or a limit: see
                     game_recover_from_failure() */
};

constexpr int GAME_POLL_FD_COUNT = 3 * REGISTRY_MAX_MINDS;
constexpr int GAME_POLL_INTERVAL_MS = 50;

/* Initializes `game` with the built-in minds and an empty `level`, which the
 * caller fills. */
void game_init(struct game *game);

/* Returns the state from which a bot's request is serialized. */
struct bot_scene game_make_bot_scene(const struct game *game);

/* Sends the outcome to each bot, and terminates its process. Call before
 * loading a new game, which restarts the processes. */
void game_finish_bots(struct game *game);

/* Calls game_finish_bots() and frees `game`. Any recording must be finished. */
void game_free(struct game *game);

/* Call after loading or replacing `game->level`. For any other change outside a
 * tick, use command_apply(). Allowed while a bot's response is pending. */
void game_notify_changed(struct game *game);

/* Replaces game_notify_changed() after an edit of actors, and of no tile but
 * the one at `tile_position`, which may be NO_POINT. A recording then stores
 * only a delta. */
void game_notify_edited(struct game *game, struct point tile_position);

/* Fails once the world has reached WORLD_MAX_TICK. */
[[nodiscard]] bool game_check_tick_limit(const struct game *game,
                                         struct error *error);

/* Runs one tick: minds write flags, the step runs, and its events update the
 * progress. `keys` holds the keyboard's input flags. Never blocks; has no
 * effect once the game is over. */
[[nodiscard]] enum tick_status game_tick(struct game *game,
                                         struct player_keys keys);

/* Runs one slice of the pilot's searches for the next tick, as game_tick()
 * does. Returns true if every search is complete. */
[[nodiscard]] bool game_prepare_pilot(struct game *game);

/* Returns the timeout between TICK_PENDING and the next game_tick(). */
int game_get_poll_timeout_ms(const struct game *game);

/* Returns the number of entries stored in `fds`. After TICK_PENDING, poll them
 * until that timeout, then tick again. */
int game_get_poll_fds(const struct game *game,
                      struct pollfd fds[GAME_POLL_FD_COUNT]);

/* After TICK_FAILED: if a bot has failed, controls a player, and another
 * contestant is still alive, makes its players forfeit so that play can
 * continue. Returns true if a player forfeited. */
bool game_try_forfeit(struct game *game);

/* After TICK_FAILED, calls game_try_forfeit(). If no player forfeits, resets
 * the failed bot's actors to their default minds, and its players to the
 * keyboard. */
void game_recover_from_failure(struct game *game);

/* Returns true if the outcome is OUTCOME_WON or OUTCOME_DIED. */
bool game_is_over(const struct game *game);

/* Returns true if the flags of `actor` take effect in the next tick. */
static inline bool actor_accepts_input(const struct world *world,
                                       const struct actor *actor)
{
    return world_is_ready(world, actor) && actor->state != STATE_WINDUP;
}

#endif
