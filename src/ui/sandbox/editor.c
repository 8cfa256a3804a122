#include "ui/sandbox/editor.h"

#include "ui/modes/look.h"
#include "ui/sandbox/menu.h"
#include "ui/sandbox/sandbox.h"
#include "ui/sandbox/send.h"

void editor_open(struct ui *ui, const struct key_event *)
{
    ui->cursor = ui->focus;
    sandbox_push_mode(ui, &editor_mode);
}

/* Pops editor_mode and any mode above it. */
static void close_editor(struct ui *ui)
{
    ui_push_mode(ui, &editor_mode);
    ui_pop_mode(ui, nullptr);
}

static bool is_cursor_on_actor(const struct ui *ui)
{
    return sandbox_get_cursor_actor(ui) != nullptr;
}

static void possess_actor(struct ui *ui, const struct key_event *)
{
    struct actor *actor = sandbox_get_cursor_actor(ui);

    log_add(&ui->log, STYLE_SUCCESS, "You are the %s.",
            actor_get_species(&ui->level->world, actor)->name);
    close_editor(ui);
    ui->followed_id = 0;
    ui_set_paused(ui, PAUSE_EXPLICIT, false);
    ui_set_paused(ui, PAUSE_AWAITING_KEY, true);
    sandbox_apply_edit(ui, (struct command){.kind = COMMAND_POSSESS_ACTOR,
                                            .actor_id = actor->id});
}

static void follow_actor(struct ui *ui, const struct key_event *)
{
    const struct actor *actor = sandbox_get_cursor_actor(ui);
    ui->followed_id = world_is_player(&ui->level->world, actor) ? 0 : actor->id;
    close_editor(ui);
    ui_set_paused(ui, PAUSE_AWAITING_KEY, false);
}

static void erase_at_cursor(struct ui *ui, const struct key_event *)
{
    sandbox_apply_edit(ui, (struct command){.kind = COMMAND_CLEAR_CELL,
                                            .position = ui->cursor});
}

/* clang-format off */
static const struct key_binding editor_bindings[] = {
    {{KEY_CODE_ENTER}, "Enter", "take the creature over", possess_actor,
     .is_enabled = is_cursor_on_actor, .hint = "drive"},
    {{'m'}, "m", "give it another mind", menu_open_minds,
     .is_enabled = is_cursor_on_actor, .hint = "mind"},
    {{'f'}, "f", "follow it, watch its flags", follow_actor,
     .is_enabled = is_cursor_on_actor, .hint = "follow"},
    {{'c'}, "c", "paint terrain, add creatures", menu_open_brushes,
     .hint = "brush"},
    {{KEY_CODE_ESCAPE, 'x'}, "Esc x", "stop looking", ui_pop_mode,
     .hint = "close"},
    {{'r', KEY_CODE_ERASE}, "r", "remove what is here", erase_at_cursor,
     .hint = "remove"},
    {{'t'}, "t", "send it somewhere", send_open,
     .is_enabled = is_cursor_on_actor, .hint = "send"},
    {{'v'}, "v", "write the world to a file", sandbox_write_world,
     .hint = "write"},
};
/* clang-format on */

const struct mode editor_mode = {MODE_BINDINGS(editor_bindings),
                                 .parent = &look_mode,
                                 .has_cursor = true,
                                 .cursor_tracks_actor = true,
                                 .uses_mouse = true,
                                 .draw_caption = look_draw_caption};
