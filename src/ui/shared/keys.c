#include "ui/shared/keys.h"

#include "ui/modes/common.h"
#include "ui/play/game_over.h"
#include "ui/play/keys.h"
#include "ui/shared/session.h"

#include <string.h>

/* Closes a prompt, and restores keyboard control immediately. */
static void close_prompt(struct ui *ui, const struct key_event *key)
{
    ui_pop_mode(ui, key);
    ui_set_paused(ui, PAUSE_AWAITING_KEY, false);
}

static void edit_chat_line(struct ui *ui, const struct key_event *key)
{
    char *line = ui_get_shared_session(ui)->chat_line;
    const size_t length = strlen(line);
    if (key->code == KEY_CODE_ERASE && length) {
        line[length - 1] = '\0';
    } else if (key->code >= ' ' && key->code <= '~' && length < CHAT_MAX_SIZE) {
        line[length] = (char)key->code;
        line[length + 1] = '\0';
    }
}

static void send_chat_line(struct ui *ui, const struct key_event *key)
{
    struct shared_session *session = ui_get_shared_session(ui);
    if (*session->chat_line)
        client_send_chat(session->client, session->chat_line);
    close_prompt(ui, key);
}

static void draw_chat_line(const struct ui *ui, struct text_cursor *cursor)
{
    text_cursor_print(cursor, STYLE_BOLD, "Say: %s_",
                      ui_get_const_shared_session(ui)->chat_line);
}

static const struct key_binding chat_bindings[] = {
    {{KEY_CODE_ENTER}, "Enter", "send", send_chat_line, .hint = "send"},
    {{KEY_CODE_ESCAPE}, "Esc", "cancel", close_prompt, .hint = "cancel"},
    {{KEY_CODE_ANY}, .handler = edit_chat_line},
};

static const struct mode chat_mode = {
    MODE_BINDINGS(chat_bindings), .pauses_game = true, .is_text_input = true,
    .draw_caption = draw_chat_line};

static void open_chat(struct ui *ui, const struct key_event *)
{
    *ui_get_shared_session(ui)->chat_line = '\0';
    ui_push_mode(ui, &chat_mode);
}

static const struct key_binding overlay_bindings[] = {
    {{'c'}, "c", "chat: type one line", open_chat, .hint = "chat"},
    {{'+', '=', '-'}, .handler = nullptr},
};

const struct mode shared_overlay_mode = {MODE_BINDINGS(overlay_bindings)};

static void request_restart(struct ui *ui, const struct key_event *key)
{
    struct client *client = ui_get_shared_session(ui)->client;
    if (key->action == KEY_ACTION_REPEAT || client->is_watcher)
        return;
    client_request_restart(client);
    close_prompt(ui, key);
}

static void draw_vote_prompt(const struct ui *ui, struct text_cursor *cursor)
{
    text_cursor_print(cursor, STYLE_BOLD,
                      "Restart %s, once every player agrees? Press R again.",
                      level_is_dungeon(ui->level) ? "the level for a life"
                                                  : "this map");
}

static const struct key_binding vote_bindings[] = {
    {{'R'}, "R", "vote to restart", request_restart, .hint = "vote"},
};

static const struct mode vote_mode = {
    MODE_BINDINGS(vote_bindings), .parent = &restart_mode, .pauses_game = true,
    .draw_caption = draw_vote_prompt};

static void open_vote_prompt(struct ui *ui, const struct key_event *)
{
    ui_push_mode(ui, &vote_mode);
}

static void toggle_pilot(struct ui *ui, const struct key_event *key)
{
    ui_get_shared_session(ui)->is_pilot_selected ^=
        key->action != KEY_ACTION_REPEAT;
    ui->has_keyboard_actors = !ui_get_shared_session(ui)->is_pilot_selected;
}

static void format_pilot_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    snprintf(text, KEY_HINT_SIZE, "%s",
             ui->has_keyboard_actors ? "pilot" : "take over");
}

/* clang-format off */
static const struct key_binding play_bindings[] = {
    {{KEY_CODE_TAB}, "Tab", "hand over to the AI, take back", toggle_pilot,
     .format_hint = format_pilot_hint},
    {{'R'}, "R", "vote to restart the level", open_vote_prompt, .hint = ""},
    {{'.', '5', 't'}, .handler = nullptr},
};
/* clang-format on */

const struct mode shared_play_mode = {MODE_BINDINGS(play_bindings),
                                      .parent = &play_mode};

/* Skips the players without a body, such as a rival of another depth. */
static void follow_next_player(struct ui *ui, const struct key_event *)
{
    const struct world *world = &ui->level->world;
    for (int offset = 1; offset < world->player_count; offset++) {
        const int index = (ui->player_index + offset) % world->player_count;
        if (world->players[index].body != NO_ACTOR) {
            ui->player_index = index;
            break;
        }
    }
    ui_reset_view(ui);
}

static const struct key_binding watch_bindings[] = {
    {{KEY_CODE_TAB},
     "Tab",
     "follow the next player",
     follow_next_player,
     .hint = "next player"},
    {{'p'}, .handler = nullptr},
};

const struct mode watch_mode = {MODE_BINDINGS(watch_bindings),
                                .parent = &common_mode};

static void format_restart_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    if (!ui_get_const_shared_session(ui)->client->is_watcher)
        snprintf(text, KEY_HINT_SIZE, "play again");
}

static const struct key_binding game_over_bindings[] = {
    {{KEY_CODE_ENTER},
     "Enter",
     "play again",
     request_restart,
     .format_hint = format_restart_hint},
    {{'>', 'E'}, .handler = nullptr},
};

const struct mode shared_game_over_mode = {MODE_BINDINGS(game_over_bindings),
                                           .parent = &game_over_mode,
                                           .draw = game_over_draw};
