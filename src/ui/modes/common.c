#include "ui/modes/common.h"

#include "ui/modes/help.h"
#include "ui/modes/look.h"
#include "ui/ui.h"

#include <stdio.h>

static void toggle_pause(struct ui *ui, const struct key_event *)
{
    ui_set_paused(ui, PAUSE_EXPLICIT,
                  !ui_is_paused(ui, PAUSE_EXPLICIT | PAUSE_AWAITING_KEY));
    ui_set_paused(ui, PAUSE_AWAITING_KEY, false);
}

static void format_pause_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    const bool is_paused =
        ui_is_paused(ui, PAUSE_EXPLICIT) ||
        (ui_is_paused(ui, PAUSE_AWAITING_KEY) && ui->mode_count > 1);
    snprintf(text, KEY_HINT_SIZE, "%s",
             is_paused                                        ? "go on"
             : ui->has_keyboard_actors && ui->mode_count == 1 ? ""
                                                              : "pause");
}

static void change_speed(struct ui *ui, const struct key_event *key)
{
    tick_timer_change_speed(&ui->timer, key->code == '-' ? -1 : 1);
}

static void format_speed_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    snprintf(text, KEY_HINT_SIZE, "%s",
             ui->has_keyboard_actors || ui_is_paused(ui, PAUSE_EXPLICIT)
                 ? ""
                 : "speed");
}

static void open_look_mode(struct ui *ui, const struct key_event *)
{
    ui->cursor = ui->focus;
    ui_push_mode(ui, &look_mode);
}

static void open_panel(struct ui *ui, const struct key_event *key)
{
    ui_push_mode(ui, key->code == 'm'   ? &messages_mode
                     : key->code == 'q' ? &quit_mode
                                        : &help_mode);
}

/* clang-format off */
static const struct key_binding common_bindings[] = {
    {{'p'}, "p", "pause, and go on", toggle_pause,
     .format_hint = format_pause_hint},
    {{'+', '=', '-'}, "+ -", "faster, slower", change_speed,
     .format_hint = format_speed_hint},
    {{'x'}, "x", "look at anything", open_look_mode, .hint = "look"},
    {{'m'}, "m", "past messages", open_panel, .hint = ""},
    {{'q'}, "q", "quit, with a second q", open_panel, .hint = "quit"},
    {{'?'}, "?", "help and legend", open_panel, .hint = "help"},
};
/* clang-format on */

const struct mode common_mode = {MODE_BINDINGS(common_bindings),
                                 .includes_overlay = true};

static void confirm_quit(struct ui *ui, const struct key_event *key)
{
    ui->should_exit = key->action != KEY_ACTION_REPEAT;
}

static void draw_quit_prompt(const struct ui *, struct text_cursor *cursor)
{
    text_cursor_print(cursor, STYLE_BOLD, "Quit? Press q again to leave.");
}

static const struct key_binding quit_bindings[] = {
    {{'q'}, "q", "leave", confirm_quit, .hint = "quit"},
    {{KEY_CODE_ESCAPE, KEY_CODE_ANY},
     "Esc",
     "stay",
     ui_pop_mode,
     .hint = "play on"},
};

const struct mode quit_mode = {MODE_BINDINGS(quit_bindings),
                               .pauses_game = true,
                               .draw_caption = draw_quit_prompt};
