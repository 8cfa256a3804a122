#include "ui/sandbox/send.h"

#include "ui/modes/look.h"
#include "ui/sandbox/sandbox.h"

void send_open(struct ui *ui, const struct key_event *)
{
    sandbox_select_actor(ui, &send_mode);
}

static void draw_caption(const struct ui *ui, struct text_cursor *cursor)
{
    const struct actor *actor = sandbox_get_selected_actor(ui);
    if (actor)
        text_cursor_print(cursor, STYLE_ACCENT, "Send %s to %d,%d.",
                          sandbox_format_scope(ui, actor).text, ui->cursor.x,
                          ui->cursor.y);
}

static void send_to_cursor(struct ui *ui, const struct key_event *key)
{
    if (key->code == KEY_CODE_CLICK)
        look_move_cursor_to_mouse(ui, key);
    sandbox_edit_selection(
        ui, (struct command){.kind = COMMAND_SET_GOAL, .position = ui->cursor});
}

/* clang-format off */
static const struct key_binding send_bindings[] = {
    {{KEY_CODE_ENTER, ' ', KEY_CODE_CLICK}, "Enter", "send it here; or click",
     send_to_cursor, .hint = "send"},
    {{KEY_CODE_TAB}, "Tab", "it, its species or everyone", sandbox_cycle_scope,
     .format_hint = sandbox_format_scope_hint},
    {{KEY_CODE_ESCAPE, 'x'}, "Esc x", "cancel", ui_pop_mode, .hint = "cancel"},
};
/* clang-format on */

const struct mode send_mode = {
    MODE_BINDINGS(send_bindings), .parent = &look_mode, .has_cursor = true,
    .uses_mouse = true, .draw_caption = draw_caption};
