#include "ui/shared/session.h"

#include "base/text.h"
#include "storage/autosave.h"
#include "ui/auto_aim.h"
#include "ui/event_loop.h"
#include "ui/shared/keys.h"
#include "view/event_messages.h"

#include <string.h>

static void update_status_text(struct shared_session *session)
{
    const struct client *client = session->client;
    struct ui *ui = &session->play.ui;
    bool is_time_running = false;
    for (int i = 0; i < PLAYER_MAX; i++)
        is_time_running |= client->player_list.presences[i] >= PRESENCE_PILOT;
    if (!client->is_watcher)
        snprintf(ui->status_text, sizeof ui->status_text, "%s", client->name);
    else
        snprintf(ui->status_text, sizeof ui->status_text, "watching %s%s",
                 ui_get_player(ui)->name, is_time_running ? "" : ", paused");
}

/* Replaces session_sync_ui(). `readiness` stays zero, so that no key handler
 * runs a tick on the replica. */
static void sync_ui(struct shared_session *session)
{
    const struct client *client = session->client;
    struct ui *ui = &session->play.ui;
    struct world *world = &session->play.game->level.world;
    if (!client->is_watcher || ui->player_index >= world->player_count ||
        (ui_get_player(ui)->is_rival && ui_get_player(ui)->body == NO_ACTOR))
        ui->player_index = client->player_index;
    session_update_mode(&session->play,
                        !client->is_watcher && !session->is_pilot_selected);
    if (!ui->has_keyboard_actors)
        ui_set_paused(ui, PAUSE_AWAITING_KEY, false);
    struct actor *body = player_get_body(world, ui_get_player(ui));
    if (body && !client->is_watcher)
        body->ready_tick = world->tick + !client->feedback.is_ready;
    ui->player_note = client->player_list.notes[ui->player_index];
    update_status_text(session);
}

static void show_tick(struct shared_session *session)
{
    struct play_session *play = &session->play;
    input_finish_tick(&play->input,
                      session->client->feedback.consumed_sequence ==
                          session->sent_input.tap_sequence);
    ui_record_tick(&play->ui);
    if (world_has_event(&play->ui.level->world, EVENT_LEVEL))
        play->input.run_flags = 0;
    if (ui_is_running(&play->ui) && session_is_idle_and_threatened(play)) {
        ui_set_paused(&play->ui, PAUSE_AWAITING_KEY, true);
        log_add(&play->ui.log, STYLE_HINT,
                "Danger is near: the pilot plays until you press a key.");
    }
}

/* Returns CLIENT_IDLE, or the event that ended the connection. */
static enum client_event receive_messages(struct shared_session *session)
{
    struct client *client = session->client;
    struct ui *ui = &session->play.ui;
    client_exchange(client);
    for (;;) {
        const enum client_event event = client_process_message(client);
        if (event == CLIENT_IDLE || event >= CLIENT_REFUSED)
            return event;
        sync_ui(session);
        if (event == CLIENT_TICK)
            show_tick(session);
        if (event == CLIENT_WORLD)
            ui_reset_view(ui);
        if (event == CLIENT_CHAT || event == CLIENT_NOTICE)
            log_add(&ui->log, event == CLIENT_CHAT ? STYLE_BOLD : STYLE_ACCENT,
                    "%s", client->text.message);
        ui->needs_redraw = true;
        ui->next_frame_time = 0;
    }
}

static uint8_t read_key_flags(struct play_session *play,
                              struct input_state *input)
{
    const struct world *world = &play->ui.level->world;
    const struct player *player = ui_get_player(&play->ui);
    return (uint8_t)auto_aim_add_direction(
        world, player_get_body(world, player),
        input_get_flags(input, world, player, clock_get_us()));
}

static struct player_input make_input(struct shared_session *session)
{
    struct play_session *play = &session->play;
    struct player_input input = {
        .presence = !ui_is_running(&play->ui)    ? PRESENCE_AWAY
                    : session->is_pilot_selected ? PRESENCE_PILOT
                    : play->ui.mode_count > 1    ? PRESENCE_AWAY
                                                 : PRESENCE_KEYBOARD,
        .tap_sequence = session->sent_input.tap_sequence};
    if (input.presence != PRESENCE_KEYBOARD)
        play->input = (struct input_state){};
    input.flags = read_key_flags(play, &play->input);
    struct input_state held_input = play->input;
    held_input.tap_flags = 0;
    input.held_flags = read_key_flags(play, &held_input);
    if (play->input.tap_flags && (play->input.tap_flags != session->tap_flags ||
                                  play->input.tap_time != session->tap_time))
        input.tap_sequence++;
    session->tap_flags = play->input.tap_flags;
    session->tap_time = play->input.tap_time;
    return input;
}

/* Returns the time at which the input must be repeated. */
static int64_t send_input(struct shared_session *session)
{
    if (session->client->is_watcher)
        return NO_DEADLINE;
    const struct player_input input = make_input(session);
    const int64_t now = clock_get_us();
    /* A running timer enables the detection of a stalled terminal. */
    tick_timer_set_running(&session->play.ui.timer,
                           input.presence >= PRESENCE_PILOT &&
                               !game_is_over(session->play.game),
                           now);
    if (now >= session->sent_time + PLAYER_HEARTBEAT_US ||
        memcmp(&input, &session->sent_input, sizeof input) != 0) {
        client_send_input(session->client, input);
        session->sent_input = input;
        session->sent_time = now;
    }
    return session->sent_time + PLAYER_HEARTBEAT_US;
}

static void pause_before_suspend(struct ui *ui)
{
    ui_set_paused(ui, PAUSE_AWAITING_KEY, true);
    send_input(ui_get_shared_session(ui));
}

static void log_start_message(struct shared_session *session,
                              const char *qualifiers)
{
    struct ui *ui = &session->play.ui;
    const struct world *world = &ui->level->world;
    char names[PLAYER_MAX * (PLAYER_NAME_SIZE + 2)] = "";
    for (int i = 0; i < world->player_count; i++)
        if (!world->players[i].is_rival)
            text_append(names, sizeof names, "%s%s", *names ? ", " : "",
                        world->players[i].name);
    log_add(&ui->log, STYLE_PLAIN, "Shared game %s%s. Players: %s.",
            session->game_name, qualifiers, names);
    log_goals(&ui->log, world);
}

enum client_event shared_session_run(struct client *client,
                                     const char *game_name,
                                     const char *qualifiers)
{
    struct game *replica = &client->replica;
    struct autosave no_autosave = {};
    const struct session_options options = {.autosave = &no_autosave,
                                            .handover_mind =
                                                replica->registry.pilot_index};
    struct shared_session session = {
        .play = {.ui = {.level = &replica->level,
                        .registry = &replica->registry,
                        .player_index = client->player_index,
                        .map_name = game_name,
                        .overlay_mode = &shared_overlay_mode,
                        .before_suspend = pause_before_suspend},
                 .game = replica,
                 .options = &options,
                 .playing_mode =
                     client->is_watcher ? &watch_mode : &shared_play_mode,
                 .finished_mode = &shared_game_over_mode},
        .client = client,
        .game_name = game_name};
    struct ui *ui = &session.play.ui;
    ui_init(ui, &shared_play_mode);
    ui_set_paused(ui, PAUSE_AWAITING_KEY, true);
    sync_ui(&session);
    log_start_message(&session, qualifiers);
    enum client_event event = CLIENT_IDLE;
    while (!ui->should_exit && event == CLIENT_IDLE) {
        sync_ui(&session);
        /* A new tap gets its tap_sequence here, before show_tick() compares it.
         */
        send_input(&session);
        event = receive_messages(&session);
        const struct pollfd socket = {.fd = client->channel.descriptor,
                                      .events = POLLIN};
        if (event == CLIENT_IDLE)
            ui_process_events(
                ui, (struct wait_request){.deadline = send_input(&session),
                                          .extra_fds = &socket,
                                          .extra_fd_count = 1});
    }
    ui_free(ui);
    return event;
}
