/* State and tick scheduling of a live game. Key handlers store flags in
 * struct input_state, and each tick passes them to game_tick(). */
#ifndef UI_PLAY_SESSION_H
#define UI_PLAY_SESSION_H

#include "game/game.h"
#include "ui/input_state.h"
#include "ui/play/options.h"
#include "ui/ui.h"

struct play_session {
    struct ui ui; /* must be first: see ui_get_session() */
    struct game *game;
    struct sandbox *sandbox; /* nullptr in the dungeon */
    const struct session_options *options;
    /* The base mode, before and after the game is over. */
    const struct mode *playing_mode, *finished_mode;
    /* Wraps game_tick(), for the rewind history of the sandbox; may be nullptr.
     */
    enum tick_status (*tick_hook)(struct play_session *session,
                                  struct player_keys key_flags);

    struct session_result result;
    struct input_state input;
    struct keyboard_readiness readiness; /* as of the last tick or edit */
    bool is_turn_based;
    int32_t wait_end_tick; /* turn-based: the '.' key waits until this tick */
    bool bot_pending;      /* a bot has not yet responded for this tick */
    bool step_requested;   /* run one tick even if paused */
    bool tapped_while_paused; /* the tap applies only to a single step */
    bool is_summary_hidden;
    /* Turn-based: the last move and its time. After a windup, its repeats are
     * ignored until they pause. */
    unsigned last_move_flags;
    int64_t last_move_time;
    bool is_repeat_suppressed;
};

static inline struct play_session *ui_get_session(struct ui *ui)
{
    return (struct play_session *)ui;
}

static inline const struct play_session *
ui_get_const_session(const struct ui *ui)
{
    return (const struct play_session *)ui;
}

/* Call after the game is changed outside a tick. */
void session_reset_view(struct play_session *session);

/* Returns the player's body if its mind is the keyboard, else nullptr. */
const struct actor *
session_get_keyboard_body(const struct play_session *session);

/* Sets the base mode and ui.has_keyboard_actors from the game's outcome and
 * `has_keyboard_actors`. */
void session_update_mode(struct play_session *session,
                         bool has_keyboard_actors);
/* Updates session->readiness, then calls session_update_mode(). */
void session_sync_ui(struct play_session *session);

/* Returns true if the world has a goal, no key has arrived for IDLE_TIMEOUT_US
 * (5 s), and the keyboard's body is threatened. */
bool session_is_idle_and_threatened(const struct play_session *session);

/* Starts or stops the tick timer, and returns true if a tick is due. */
bool session_is_tick_due(struct play_session *session);

/* Runs one tick if one is due or step_requested is set. */
void session_advance(struct play_session *session);

/* Runs a tick before its deadline if a keyboard actor is ready. In turn-based
 * mode, runs ticks until the turn is complete. */
void session_run_early_tick(struct play_session *session);

/* Runs one tick even if paused. Usable as a key handler. */
void session_step_once(struct ui *ui, const struct key_event *key);

void session_set_turn_based(struct play_session *session, bool is_turn_based);
void session_exit(struct play_session *session, enum next_action next_action);

#endif
