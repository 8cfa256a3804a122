#include "ui/front_end.h"

#include "storage/autosave.h"
#include "storage/preferences.h"
#include "ui/event_loop.h"
#include "ui/play/game_over.h"
#include "ui/play/keys.h"
#include "ui/sandbox/overlay.h"
#include "ui/sandbox/sandbox.h"
#include "view/event_messages.h"

#include <inttypes.h>
#include <stdio.h>

static void handle_autosave_status(struct play_session *session,
                                   enum autosave_status status,
                                   const struct error *error)
{
    if (status == AUTOSAVE_FAILED) {
        log_add(&session->ui.log, STYLE_ALERT, "%s", error->message);
        session->ui.needs_redraw = true;
    }
    if (status == AUTOSAVE_LOCK_LOST) {
        snprintf(session->result.exit_message,
                 sizeof session->result.exit_message, "%s", error->message);
        session_exit(session, NEXT_QUIT);
    }
}

static void save_before_suspend(struct ui *ui)
{
    struct play_session *session = ui_get_session(ui);
    struct error error;
    handle_autosave_status(
        session,
        autosave_flush(session->options->autosave, session->game, &error),
        &error);
}

static void wait_for_events(struct play_session *session)
{
    struct pollfd extra_fds[1 + GAME_POLL_FD_COUNT] = {
        {.fd = autosave_get_poll_fd(session->options->autosave),
         .events = POLLIN}};
    struct wait_request request = {.extra_fds = extra_fds, .extra_fd_count = 1};
    const bool is_due = session_is_tick_due(session) || session->step_requested;
    request.deadline = is_due ? 0 : tick_timer_get_deadline(&session->ui.timer);
    if (is_due && session->bot_pending) {
        request.extra_fd_count +=
            game_get_poll_fds(session->game, extra_fds + 1);
        request.deadline =
            clock_get_us() +
            game_get_poll_timeout_ms(session->game) * MILLISECOND_US;
    }
    if (autosave_needs_polling(session->options->autosave))
        request.deadline = min_time(
            request.deadline,
            clock_get_us() + SAVE_LOCK_POLL_INTERVAL_MS * MILLISECOND_US);
    ui_process_events(&session->ui, request);
}

static void run_loop_iteration(struct play_session *session)
{
    struct error error;
    wait_for_events(session);
    if (session->sandbox)
        sandbox_flush_pending(session);
    session_advance(session);
    ui_draw_frame(&session->ui); /* before the autosave, which may block */
    struct autosave *autosave = session->options->autosave;
    const int score_row_count = autosave->scores.row_count;
    handle_autosave_status(
        session, autosave_update(autosave, session->game, &error), &error);
    session->ui.needs_redraw |= autosave->scores.row_count != score_row_count;
}

static void log_start_message(struct play_session *session)
{
    const struct level *level = &session->game->level;
    struct message_log *log = &session->ui.log;
    log_add(log, STYLE_PLAIN, "%s%s, seed %" PRIu64 ".",
            session->options->autosave->is_resumed ? "Resumed: " : "",
            ui_get_title(&session->ui), level->world.seed);
    if (level->progress.level_count)
        log_add(log, STYLE_PLAIN, "Level %d of %d.", level->progress.depth,
                level->progress.level_count);
    log_goals(log, &level->world);
    if (session->options->autosave->is_first_game)
        log_add(log, STYLE_HINT, "New here? Press T for the tutorial.");
    if (*session->options->start_message)
        log_add(log, STYLE_PLAIN, "%s", session->options->start_message);
}

static void set_exit_message(struct play_session *session)
{
    struct autosave *autosave = session->options->autosave;
    char *exit_message = session->result.exit_message;
    struct error error;
    if (*exit_message)
        return;
    if (autosave_flush(autosave, session->game, &error) != AUTOSAVE_OK)
        snprintf(exit_message, sizeof session->result.exit_message, "%s",
                 error.message);
    else if (autosave->path && (!game_is_over(session->game) ||
                                autosave_outlives_game(session->game)))
        snprintf(exit_message, sizeof session->result.exit_message,
                 "Saved. To go on: bodyhop --resume");
}

struct session_result session_run(struct game *game,
                                  const struct session_options *options)
{
    struct play_session session = {
        .ui = {.level = &game->level,
               .registry = &game->registry,
               .map_name = options->map_name,
               .mind_cache = &game->mind_cache,
               .before_suspend = save_before_suspend},
        .game = game,
        .options = options,
        .playing_mode = &play_mode,
        .finished_mode = &game_over_mode};
    /* The turn-based preference applies only to worlds with a goal. */
    session_set_turn_based(&session,
                           options->is_turn_based ||
                               (world_has_goal(&game->level.world) &&
                                preferences_get_flag(PREFERENCE_TURN_BASED)));
    if (!level_is_dungeon(&game->level)) {
        sandbox_open(&session);
        session.ui.overlay_mode = &sandbox_mode;
    }
    ui_init(&session.ui, &play_mode);
    session_sync_ui(&session);
    if (session.ui.has_keyboard_actors ||
        (options->autosave->is_resumed && !game_is_over(game)))
        ui_set_paused(&session.ui, PAUSE_AWAITING_KEY, true);
    log_start_message(&session);
    while (!session.ui.should_exit)
        run_loop_iteration(&session);
    set_exit_message(&session);
    sandbox_close(&session);
    ui_free(&session.ui);
    return session.result;
}
