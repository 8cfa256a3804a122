/* State and operations of the sandbox, which is available outside the
 * dungeon. */
#ifndef UI_SANDBOX_SANDBOX_H
#define UI_SANDBOX_SANDBOX_H

#include "game/command.h"
#include "game/population_history.h"
#include "game/rewind.h"
#include "ui/play/session.h"

struct sandbox {
    struct rewind rewind;
    struct population_history history;
    int pending_rewind_ticks; /* negative: backward */
    bool has_unsaved_edits;   /* since the editor was opened */
    unsigned backup_revision; /* of the last undone edits that were backed up */
    bool is_graph_visible;
    int graph_height;           /* rows in the current frame */
    uint32_t selected_actor_id; /* target of the mind menu and send_mode */
    int selected_index;         /* in the open menu */
    int brush_index;            /* see brush_get_menu_item() */
    enum edit_scope scope;
};

/* Attaches a sandbox to session. Call before ui_init(). */
void sandbox_open(struct play_session *session);
void sandbox_close(struct play_session *session);

/* Call after each batch of key events has been dispatched. */
void sandbox_flush_pending(struct play_session *session);

static inline struct sandbox *ui_get_sandbox(const struct ui *ui)
{
    return ui_get_const_session(ui)->sandbox;
}

/* Like ui_push_mode(), but does not pause a started world that has no goal. */
void sandbox_push_mode(struct ui *ui, const struct mode *mode);

/* Applies `command` as the ui's player, and logs any error. */
void sandbox_apply_edit(struct ui *ui, struct command command);

/* Key handler that advances sandbox->scope, and the formatter of its hint. */
void sandbox_cycle_scope(struct ui *ui, const struct key_event *key);
void sandbox_format_scope_hint(const struct ui *ui, char text[KEY_HINT_SIZE]);

/* Describes `scope` for the selected `actor`, such as "every rat". */
struct scope_text {
    char text[64];
};
struct scope_text sandbox_format_scope(const struct ui *ui,
                                       const struct actor *actor);

/* Pauses, and seeks by tick_delta (negative: backward), either immediately or
 * in sandbox_flush_pending(). */
void sandbox_request_rewind(struct ui *ui, int tick_delta);

/* Key handler: exports the world to the --write path or to a new file. */
void sandbox_write_world(struct ui *ui, const struct key_event *key);

/* Selects the actor at ui->cursor, which must exist, and pushes `mode`. */
void sandbox_select_actor(struct ui *ui, const struct mode *mode);

/* Returns the selected actor, or nullptr if it has died. */
const struct actor *sandbox_get_selected_actor(const struct ui *ui);

/* Pops the top mode, and applies `command` to the selected actor and scope. */
void sandbox_edit_selection(struct ui *ui, struct command command);

/* Returns the visible actor at ui->cursor, or nullptr. */
struct actor *sandbox_get_cursor_actor(const struct ui *ui);

#endif
