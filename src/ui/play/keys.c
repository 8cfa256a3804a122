#include "ui/play/keys.h"

#include "base/text.h"
#include "game/command.h"
#include "storage/autosave.h"
#include "storage/preferences.h"
#include "ui/modes/common.h"
#include "ui/play/session.h"
#include "ui/play/threats.h"
#include "world/mechanics/perk_effects.h"
#include "world/spirit.h"

#include <stdio.h>

/* Duration for which the key hint line includes the movement keys. */
constexpr int MOVE_HINT_TICKS = 3 * TICKS_PER_SECOND;

constexpr int64_t MAX_REPEAT_INTERVAL_US = SECOND_US / 5;

static struct world *get_world(const struct ui *ui)
{
    return &ui_get_const_session(ui)->game->level.world;
}

static const struct actor *get_keyboard_body(const struct ui *ui)
{
    return session_get_keyboard_body(ui_get_const_session(ui));
}

static unsigned get_key_flags(const struct key_event *key)
{
    if (key->code == ' ')
        return FLAG_ACT;
    if (key->code == 'e')
        return FLAG_HOP;
    if (key->code == 'f')
        return FLAGS_NEXT_MARK;
    return heading_to_flags(key_get_heading(key));
}

/* Passes key and its flags to the input state. Returns true for an initial
 * press. */
static bool record_key(struct play_session *session, struct key_event key,
                       bool is_tap)
{
    if (ui_is_paused(&session->ui, PAUSE_AWAITING_KEY) ||
        !session->ui.has_keyboard_actors)
        return false;
    key.action = is_tap ? KEY_ACTION_TAP : key.action;
    session->tapped_while_paused = ui_is_paused(&session->ui, PAUSE_EXPLICIT);
    input_handle_key(&session->input, &key, get_key_flags(&key),
                     clock_get_us());
    return key_is_initial_press(&key);
}

/* Records a key with `flags`. Returns true if it only continues a held move
 * after a windup, which the player has had no time to see. */
static bool update_repeat_suppression(struct play_session *session,
                                      unsigned flags)
{
    const int64_t time = clock_get_us();
    session->is_repeat_suppressed &=
        flags & FLAGS_MOVE && flags == session->last_move_flags &&
        time - session->last_move_time < MAX_REPEAT_INTERVAL_US;
    session->last_move_flags = flags;
    session->last_move_time = time;
    return session->is_repeat_suppressed;
}

/* In turn-based mode keys are never held: each repeat counts as a tap. */
static void handle_flag_key(struct ui *ui, const struct key_event *key)
{
    struct play_session *session = ui_get_session(ui);
    if (session->is_turn_based && key_is_initial_press(key) &&
        update_repeat_suppression(session, get_key_flags(key)))
        return;
    if (record_key(session, *key, session->is_turn_based))
        session_run_early_tick(session);
}

/* In turn-based mode, waits for a charging hop while nothing threatens. */
static void handle_hop_key(struct ui *ui, const struct key_event *key)
{
    struct play_session *session = ui_get_session(ui);
    const int32_t ready_tick = ui_get_player(ui)->hop_ready_tick;
    if (session->is_turn_based && key->action != KEY_ACTION_REPEAT &&
        !ui_is_paused(ui, PAUSE_EXPLICIT | PAUSE_AWAITING_KEY) &&
        get_keyboard_body(ui) && get_world(ui)->tick < ready_tick &&
        !threats_can_harm(get_world(ui), get_keyboard_body(ui))) {
        session->wait_end_tick = ready_tick;
        session_run_early_tick(session);
    } else {
        handle_flag_key(ui, key);
    }
}

/* In turn-based mode, looking over the hosts costs no time. */
static void handle_next_mark_key(struct ui *ui, const struct key_event *key)
{
    struct play_session *session = ui_get_session(ui);
    if (!session->is_turn_based) {
        if (record_key(session, *key, true))
            session_run_early_tick(session);
    } else if (get_keyboard_body(ui) && key_is_initial_press(key)) {
        command_apply_valid(session->game,
                            (struct command){.kind = COMMAND_SELECT_MARK,
                                             .player_index = ui->player_index});
    }
}

static bool has_selection(const struct ui *ui)
{
    return ui->level->world.mechanics.has_selection;
}

static void handle_run_key(struct ui *ui, const struct key_event *key)
{
    struct play_session *session = ui_get_session(ui);
    if (!record_key(session, *key, true))
        return;
    if (get_keyboard_body(ui))
        input_start_auto_run(&session->input, get_world(ui), ui_get_player(ui),
                             key_get_heading(key));
    session_run_early_tick(session);
}

static void release_key(struct ui *ui, const struct key_event *key)
{
    input_handle_key(&ui_get_session(ui)->input, key, 0, clock_get_us());
}

static void release_all_keys(struct ui *ui, const struct key_event *)
{
    ui_get_session(ui)->input.held_count = 0;
}

static void format_move_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    if (ui->has_keyboard_actors && !ui_is_paused(ui, PAUSE_EXPLICIT) &&
        ui->log.tick_count < MOVE_HINT_TICKS)
        snprintf(text, KEY_HINT_SIZE, "move");
}

static void format_act_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    if (get_keyboard_body(ui) && !ui_is_paused(ui, PAUSE_EXPLICIT))
        snprintf(text, KEY_HINT_SIZE, "%s",
                 actor_get_species(&ui->level->world, get_keyboard_body(ui))
                     ->act.name);
}

static void format_hop_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    const struct world *world = get_world(ui);
    const struct actor *marked_actor =
        player_get_mark(world, ui_get_player(ui));
    const int cooldown_ticks = ui_get_player(ui)->hop_ready_tick - world->tick;
    if (!get_keyboard_body(ui) || ui_is_paused(ui, PAUSE_EXPLICIT))
        return;
    const bool is_far =
        marked_actor &&
        !point_is_within(marked_actor->position,
                         get_keyboard_body(ui)->position,
                         player_get_hop_range(ui_get_player(ui)));
    if (cooldown_ticks > 0)
        snprintf(text, KEY_HINT_SIZE, "%s %ds",
                 ui_get_const_session(ui)->is_turn_based ? "wait for hop,"
                                                         : "hop in",
                 (cooldown_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    else
        snprintf(text, KEY_HINT_SIZE, "hop: %s%s", is_far ? "FAR " : "",
                 marked_actor ? actor_get_species(world, marked_actor)->name
                              : "none");
    if (cooldown_ticks <= 0 && marked_actor &&
        marked_actor->health <
            actor_get_species(world, marked_actor)->max_health)
        text_append(text, KEY_HINT_SIZE, " %d/%d", marked_actor->health,
                    actor_get_species(world, marked_actor)->max_health);
    if (cooldown_ticks <= 0 && marked_actor &&
        is_shockwave_ready(world, ui_get_player(ui)))
        text_append(text, KEY_HINT_SIZE, " +wave");
}

static void format_next_mark_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    /* The first hop explains the key; until then Tab needs the room. */
    if (get_keyboard_body(ui) && !ui_is_paused(ui, PAUSE_EXPLICIT) &&
        ui_get_player(ui)->progress.hop_count)
        snprintf(text, KEY_HINT_SIZE, "next");
}

static void toggle_player_mind(struct ui *ui, const struct key_event *key)
{
    struct play_session *session = ui_get_session(ui);
    struct actor *body = player_get_body(get_world(ui), ui_get_player(ui));
    const bool selects_keyboard = !get_keyboard_body(ui);
    const int mind = selects_keyboard ? ui->registry->keyboard_index
                                      : session->options->handover_mind;
    const int hint_index = ui->hint_index;
    if (!body || key->action == KEY_ACTION_REPEAT)
        return;
    if (ui->level->progress.outcome == OUTCOME_STUCK)
        ui_set_paused(ui, PAUSE_EXPLICIT, false);
    command_apply_valid(session->game,
                        (struct command){.kind = COMMAND_SET_PLAYER_MIND,
                                         .player_index = ui->player_index,
                                         .mind = mind});
    ui->followed_id = 0;
    session_reset_view(session);
    ui->hint_index = hint_index;
    ui_set_paused(ui, PAUSE_AWAITING_KEY, selects_keyboard);
}

static void format_handover_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    const int mind = ui_get_const_session(ui)->options->handover_mind;
    if (player_get_body(get_world(ui), ui_get_player(ui)))
        snprintf(text, KEY_HINT_SIZE, "%.16s",
                 get_keyboard_body(ui) ? ui_get_mind_name(ui, mind)
                                       : "take over");
}

static void handle_wait_key(struct ui *ui, const struct key_event *key)
{
    struct play_session *session = ui_get_session(ui);
    const struct actor *body = get_keyboard_body(ui);
    if (ui_is_paused(ui, PAUSE_EXPLICIT)) {
        session_step_once(ui, key);
        return;
    }
    session->input.tap_flags = session->input.run_flags = 0;
    session->wait_end_tick =
        get_world(ui)->tick +
        (body ? actor_get_species(&ui->level->world, body)->move_ticks : 1);
    if (session->is_turn_based)
        session_run_early_tick(session);
}

static void format_wait_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    if (ui_is_paused(ui, PAUSE_EXPLICIT) ||
        (ui_get_const_session(ui)->is_turn_based && ui->has_keyboard_actors))
        snprintf(text, KEY_HINT_SIZE, "%s",
                 ui_is_paused(ui, PAUSE_EXPLICIT) ? "step" : "wait");
}

static void toggle_turn_based(struct ui *ui, const struct key_event *)
{
    struct play_session *session = ui_get_session(ui);
    struct error error;
    session_set_turn_based(session, !session->is_turn_based);
    log_add(&ui->log, STYLE_PLAIN, "%s",
            session->is_turn_based ? "Turns: time passes only when you act."
                                   : "Now in real time.");
    if (!preferences_set_flag(PREFERENCE_TURN_BASED, session->is_turn_based,
                              &error))
        log_add(&ui->log, STYLE_ALERT, "%s", error.message);
}

static void open_restart_prompt(struct ui *ui, const struct key_event *)
{
    ui_push_mode(ui, &restart_mode);
}

static bool is_tutorial_offered(const struct ui *ui)
{
    return ui_get_const_session(ui)->options->autosave->is_first_game &&
           ui->level->progress.depth == 1;
}

static void open_tutorial(struct ui *ui, const struct key_event *)
{
    session_exit(ui_get_session(ui), NEXT_TUTORIAL);
}

/* clang-format off */
static const struct key_binding play_bindings[] = {
    {{KEY_CODE_DIRECTION}, "arrows", "move; or wasd, hjklyubn, keypad",
     handle_flag_key, .format_hint = format_move_hint},
    {{KEY_CODE_SHIFT_DIRECTION}, "Shift", "with those: run",
     .handler = handle_run_key},
    {{' '}, "Space", "ACT: what this body does", handle_flag_key,
     .format_hint = format_act_hint},
    {{'e'}, "e", "HOP into the marked body", handle_hop_key,
     .format_hint = format_hop_hint},
    {{'f'}, "f", "mark the next body", handle_next_mark_key,
     .format_hint = format_next_mark_hint, .is_enabled = has_selection},
    {{KEY_CODE_TAB}, "Tab", "hand over to the AI, take back",
     toggle_player_mind, .format_hint = format_handover_hint},
    {{'.', '5'}, ".", "wait, or step while paused", handle_wait_key,
     .format_hint = format_wait_hint},
    {{'t'}, "t", "real time or turns", toggle_turn_based, .hint = ""},
    {{'R'}, "R", "restart the level", open_restart_prompt, .hint = ""},
    {{'T'}, "T", "the tutorial", open_tutorial,
     .is_enabled = is_tutorial_offered},
    {{KEY_CODE_RELEASE}, .handler = release_key},
    {{KEY_CODE_FOCUS_OUT}, .handler = release_all_keys},
};
/* clang-format on */

const struct mode play_mode = {MODE_BINDINGS(play_bindings),
                               .parent = &common_mode};

static void confirm_restart(struct ui *ui, const struct key_event *key)
{
    struct play_session *session = ui_get_session(ui);
    if (key->action == KEY_ACTION_REPEAT)
        return;
    ui_pop_mode(ui, key);
    if (!level_is_dungeon(ui->level)) {
        session_exit(session, NEXT_RESTART);
        return;
    }
    command_apply_valid(session->game,
                        (struct command){.kind = COMMAND_RESTART,
                                         .player_index = ui->player_index});
    session_reset_view(session);
    if (!game_is_over(session->game))
        ui_show_events(ui);
}

static const char *get_restart_prompt(const struct ui *ui)
{
    if (!level_is_dungeon(ui->level))
        return ui_get_const_session(ui)->options->started_from_save
                   ? "Go back to where you opened this game?"
                   : "Start this map again?";
    return ui_get_player(ui)->progress.lives > 1
               ? "Give up a life to restart the level?"
               : "Give up your last life, and end the game?";
}

static void draw_restart_prompt(const struct ui *ui, struct text_cursor *cursor)
{
    text_cursor_print(cursor, STYLE_BOLD, "%s Press R again to do so.",
                      get_restart_prompt(ui));
}

static const struct key_binding restart_bindings[] = {
    {{'R'}, "R", "restart", confirm_restart, .hint = "restart"},
    {{KEY_CODE_ESCAPE, KEY_CODE_ANY},
     "Esc",
     "play on",
     ui_pop_mode,
     .hint = "play on"},
};

const struct mode restart_mode = {MODE_BINDINGS(restart_bindings),
                                  .pauses_game = true,
                                  .draw_caption = draw_restart_prompt};
