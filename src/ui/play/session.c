#include "ui/play/session.h"

#include "storage/autosave.h"
#include "ui/auto_aim.h"
#include "ui/play/threats.h"

#include <stdio.h>

/* Limit on the time that key handlers spend on ticks between two frames. */
constexpr int64_t MAX_EARLY_TICK_TIME_US = SECOND_US / 4;

/* Time without a key event after which the connection may have stalled. tmux,
 * screen and mosh reply to status requests locally, so flow control cannot
 * detect that stall. */
constexpr int64_t IDLE_TIMEOUT_US = 5 * SECOND_US;

void session_update_mode(struct play_session *session, bool has_keyboard_actors)
{
    struct ui *ui = &session->ui;
    const bool is_over = game_is_over(session->game);
    ui->has_keyboard_actors = has_keyboard_actors && !is_over;
    ui->modes[0] = is_over ? session->finished_mode : session->playing_mode;
    if (is_over)
        ui_set_paused(ui, PAUSE_EXPLICIT | PAUSE_AWAITING_KEY, false);
    session->is_summary_hidden &= is_over;
}

void session_sync_ui(struct play_session *session)
{
    session->readiness = input_get_readiness(
        &session->game->level.world, ui_get_player(&session->ui),
        session->game->registry.keyboard_index);
    session_update_mode(session, session->readiness.has_actors);
}

void session_reset_view(struct play_session *session)
{
    ui_reset_view(&session->ui);
    session->input = (struct input_state){};
    session->wait_end_tick = 0;
    session->bot_pending = false;
    session_sync_ui(session);
}

void session_set_turn_based(struct play_session *session, bool is_turn_based)
{
    session->is_turn_based = is_turn_based;
    session->input = (struct input_state){};
    snprintf(session->ui.status_text, sizeof session->ui.status_text, "%s",
             is_turn_based ? "turns" : "");
}

void session_exit(struct play_session *session, enum next_action next_action)
{
    struct autosave *autosave = session->options->autosave;
    if (next_action == NEXT_DUNGEON &&
        autosave_has_unsaved_edits(autosave, session->game)) {
        /* Retries immediately, which also logs any failure. */
        autosave->next_save_ms = 0;
        log_add(&session->ui.log, STYLE_ALERT, "Your edits are not saved yet.");
        return;
    }
    session->result.next_action = next_action;
    session->ui.should_exit = true;
}

/* Waits for a key press after a level change or a lost life. */
static void pause_after_level_change(struct play_session *session)
{
    const struct world *world = &session->game->level.world;
    if (session->ui.has_keyboard_actors &&
        (world_has_event(world, EVENT_LEVEL) ||
         world_has_event(world, EVENT_REVIVED)))
        ui_set_paused(&session->ui, PAUSE_AWAITING_KEY, true);
}

const struct actor *
session_get_keyboard_body(const struct play_session *session)
{
    const struct actor *body = player_get_body(&session->game->level.world,
                                               ui_get_player(&session->ui));
    return body && body->mind == session->game->registry.keyboard_index
               ? body
               : nullptr;
}

static void pause_until_key(struct play_session *session)
{
    ui_set_paused(&session->ui, PAUSE_AWAITING_KEY, true);
    session->input = (struct input_state){};
    session->wait_end_tick = 0;
}

/* Pauses a turn when an enemy's windup starts; otherwise the windup could
 * complete without being drawn. */
static void interrupt_turn_on_windup(struct play_session *session)
{
    const struct actor *body = session_get_keyboard_body(session);
    if (!session->is_turn_based || !body || !session->ui.has_keyboard_actors ||
        !threats_has_new_windup(&session->game->level.world, body))
        return;
    session->wait_end_tick = 0;
    session->is_repeat_suppressed = true;
    /* A pending hop is an escape, and precedes the end of the windup. */
    if (session->readiness.is_turn_complete ||
        session->input.tap_flags == FLAG_HOP)
        return;
    if (session->input.tap_flags)
        log_add(&session->ui.log, STYLE_HINT,
                "An attack starts before your move: choose again.");
    pause_until_key(session);
}

/* Ends a wait of more than one turn when the body is threatened. */
static void interrupt_wait_on_threat(struct play_session *session)
{
    const struct world *world = &session->game->level.world;
    const struct actor *body = session_get_keyboard_body(session);
    if (body &&
        session->wait_end_tick - world->tick >
            actor_get_species(world, body)->move_ticks &&
        threats_can_harm(world, body))
        session->wait_end_tick = 0;
}

bool session_is_idle_and_threatened(const struct play_session *session)
{
    const struct world *world = &session->game->level.world;
    const struct actor *body = session_get_keyboard_body(session);
    return body && world_has_goal(world) &&
           clock_get_us() - session->ui.last_key_time >= IDLE_TIMEOUT_US &&
           threats_can_harm(world, body);
}

static void pause_if_idle_and_threatened(struct play_session *session)
{
    if (!session_is_idle_and_threatened(session))
        return;
    pause_until_key(session);
    log_add(&session->ui.log, STYLE_HINT,
            "Danger is near: time waits for you.");
}

static void handle_tick_failure(struct play_session *session)
{
    log_add(&session->ui.log, STYLE_ALERT, "%s",
            session->game->last_error.message);
    game_recover_from_failure(session->game);
    session_reset_view(session);
    ui_set_paused(&session->ui, PAUSE_EXPLICIT, true);
}

/* Returns the flags that the keyboard presses in the next tick. */
static struct player_keys read_key_flags(struct play_session *session)
{
    const struct world *world = &session->game->level.world;
    if (session->tapped_while_paused &&
        !ui_is_paused(&session->ui, PAUSE_EXPLICIT))
        session->input.tap_flags = session->input.run_flags = 0;
    const unsigned flags = input_get_flags(
        &session->input, world, ui_get_player(&session->ui), clock_get_us());
    const struct actor *body = session_get_keyboard_body(session);
    if (body && threats_would_slide_into_attack(world, body, flags)) {
        log_add(&session->ui.log, STYLE_HINT, "A corner blocks that diagonal.");
        return (struct player_keys){};
    }
    return make_player_keys(session->ui.player_index,
                            auto_aim_add_direction(world, body, flags));
}

static void run_tick(struct play_session *session)
{
    struct game *game = session->game;
    const bool was_stuck = game->level.progress.outcome == OUTCOME_STUCK;
    const struct player_keys key_flags = read_key_flags(session);
    const enum tick_status status = session->tick_hook
                                        ? session->tick_hook(session, key_flags)
                                        : game_tick(game, key_flags);
    session->bot_pending = status == TICK_PENDING;
    session->step_requested &= session->bot_pending;
    if (status == TICK_FAILED)
        handle_tick_failure(session);
    if (status != TICK_DONE)
        return;
    input_finish_tick(&session->input, session->readiness.is_any_ready);
    ui_record_tick(&session->ui);
    session_sync_ui(session);
    pause_after_level_change(session);
    interrupt_turn_on_windup(session);
    interrupt_wait_on_threat(session);
    if (!was_stuck && game->level.progress.outcome == OUTCOME_STUCK)
        ui_set_paused(&session->ui, PAUSE_EXPLICIT, true);
}

static bool has_time_budget(const struct play_session *session)
{
    return !session->bot_pending &&
           clock_get_us() - session->ui.wake_time < MAX_EARLY_TICK_TIME_US;
}

void session_step_once(struct ui *ui, const struct key_event *)
{
    struct play_session *session = ui_get_session(ui);
    session->step_requested = !game_is_over(session->game);
    if (session->step_requested && has_time_budget(session))
        run_tick(session);
}

static bool is_mid_turn(const struct play_session *session)
{
    return session->input.tap_flags || !session->readiness.is_turn_complete ||
           session->game->level.world.tick < session->wait_end_tick;
}

bool session_is_tick_due(struct play_session *session)
{
    const bool should_run = !session->is_turn_based ||
                            !session->readiness.has_actors ||
                            session->input.run_flags || is_mid_turn(session);
    return ui_is_tick_due(&session->ui,
                          should_run && !game_is_over(session->game));
}

static bool can_tick_early(struct play_session *session)
{
    session_is_tick_due(session);
    return session->ui.timer.is_running && has_time_budget(session);
}

void session_run_early_tick(struct play_session *session)
{
    if (!session->is_turn_based && session->readiness.is_any_ready &&
        can_tick_early(session) &&
        tick_timer_can_tick_early(&session->ui.timer, clock_get_us()))
        run_tick(session);
    while (session->is_turn_based && session->readiness.has_actors &&
           is_mid_turn(session) && can_tick_early(session)) {
        /* a turn's ticks are not rate-limited */
        session->ui.timer.is_running = false;
        run_tick(session);
    }
}

void session_advance(struct play_session *session)
{
    if (session_is_tick_due(session))
        pause_if_idle_and_threatened(session);
    if (!session->ui.should_exit &&
        (session_is_tick_due(session) || session->step_requested))
        run_tick(session);
    if (ui_is_paused(&session->ui, PAUSE_AWAITING_KEY) ||
        session->ui.mode_count > 1)
        session->input = (struct input_state){};
}
