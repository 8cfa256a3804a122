#include "ui/sandbox/sandbox.h"

#include "base/file.h"
#include "level/snapshot.h"
#include "minds/lookup.h"
#include "storage/autosave.h"
#include "storage/export.h"
#include "storage/saves.h"
#include "term/terminal.h"
#include "world/fog.h"

#include <assert.h>
#include <unistd.h>

constexpr int LARGE_SNAPSHOT_BYTES = 256 << 10;

struct actor *sandbox_get_cursor_actor(const struct ui *ui)
{
    struct world *world = &ui_get_const_session(ui)->game->level.world;
    return fog_is_visible(world, ui_get_player(ui), ui->cursor)
               ? world_get_actor_at(world, ui->cursor)
               : nullptr;
}

/* Wraps game_tick() with rewind checkpoints and population samples. */
static enum tick_status run_tick_with_history(struct play_session *session,
                                              struct player_keys key_flags)
{
    struct ui *ui = &session->ui;
    const struct world *world = &session->game->level.world;
    const struct actor *actor = ui_get_mode(ui)->cursor_tracks_actor
                                    ? sandbox_get_cursor_actor(ui)
                                    : nullptr;
    const uint32_t id = actor ? actor->id : 0;
    const int previous_depth = ui->level->progress.depth;
    const enum tick_status status =
        rewind_run_tick(&session->sandbox->rewind, session->game, key_flags);
    if (ui->level->progress.depth != previous_depth) {
        /* The brush, the menus and the graph refer to the old level's kinds. */
        ui->mode_count = 1;
        sandbox_close(session);
        sandbox_open(session);
        return status;
    }
    population_history_update(&session->sandbox->history, world);
    actor = id ? world_find_by_id(world, id) : nullptr;
    if (actor)
        ui->cursor = actor->position;
    return status;
}

static bool is_exit_requested(void)
{
    return terminal_get_exit_signal() != 0;
}

void sandbox_open(struct play_session *session)
{
    struct sandbox *sandbox = alloc_zeroed(1, sizeof *sandbox);
    rewind_init(&sandbox->rewind, session->game);
    sandbox->rewind.is_interrupted = is_exit_requested;
    population_history_init(&sandbox->history, &session->game->level.world);
    session->sandbox = sandbox;
    session->tick_hook = run_tick_with_history;
}

void sandbox_close(struct play_session *session)
{
    if (session->sandbox)
        rewind_free(&session->sandbox->rewind);
    free(session->sandbox);
    session->sandbox = nullptr;
}

void sandbox_push_mode(struct ui *ui, const struct mode *mode)
{
    const bool is_from_base_mode = ui->mode_count == 1;
    ui_push_mode(ui, mode);
    if (is_from_base_mode && ui->log.tick_count &&
        !world_has_goal(&ui->level->world))
        ui_set_paused(ui, PAUSE_AWAITING_KEY, false);
}

void sandbox_apply_edit(struct ui *ui, struct command command)
{
    struct play_session *session = ui_get_session(ui);
    struct error error;
    command.player_index = ui->player_index;
    if (!command_apply(session->game, command, &error)) {
        log_add(&ui->log, STYLE_HINT, "%s", error.message);
        return;
    }
    session->sandbox->has_unsaved_edits = true;
    session_reset_view(session);
}

void sandbox_select_actor(struct ui *ui, const struct mode *mode)
{
    struct sandbox *sandbox = ui_get_sandbox(ui);
    const struct actor *actor = sandbox_get_cursor_actor(ui);
    assert(actor);
    sandbox->selected_actor_id = actor->id;
    sandbox->selected_index = minds_get_ordinal(ui->registry, actor->mind);
    sandbox->scope = EDIT_SCOPE_ACTOR;
    ui_push_mode(ui, mode);
}

const struct actor *sandbox_get_selected_actor(const struct ui *ui)
{
    return world_find_by_id(&ui->level->world,
                            ui_get_sandbox(ui)->selected_actor_id);
}

void sandbox_edit_selection(struct ui *ui, struct command command)
{
    ui_pop_mode(ui, nullptr);
    command.actor_id = ui_get_sandbox(ui)->selected_actor_id;
    command.scope = ui_get_sandbox(ui)->scope;
    if (sandbox_get_selected_actor(ui))
        sandbox_apply_edit(ui, command);
    else
        log_add(&ui->log, STYLE_PLAIN, "That creature is gone.");
}

void sandbox_cycle_scope(struct ui *ui, const struct key_event *)
{
    ui_get_sandbox(ui)->scope =
        (ui_get_sandbox(ui)->scope + 1) % EDIT_SCOPE_COUNT;
}

void sandbox_format_scope_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    static const char *const next_scope_labels[EDIT_SCOPE_COUNT] = {
        "species", "everyone", "just it"};
    snprintf(text, KEY_HINT_SIZE, "%s",
             next_scope_labels[ui_get_sandbox(ui)->scope]);
}

struct scope_text sandbox_format_scope(const struct ui *ui,
                                       const struct actor *actor)
{
    const enum edit_scope scope = ui_get_sandbox(ui)->scope;
    struct scope_text result = {"everyone"};
    if (scope != EDIT_SCOPE_ALL)
        snprintf(result.text, sizeof result.text, "%s %s",
                 scope == EDIT_SCOPE_ACTOR ? "this" : "every",
                 actor_get_species(&ui->level->world, actor)->name);
    return result;
}

/* Returns the --write path, or nullptr if it is unset or is standard output. */
static const char *get_write_path(const struct play_session *session)
{
    const char *path = session->options->write_path;
    return path && !is_file_open_as(path, STDOUT_FILENO) ? path : nullptr;
}

void sandbox_write_world(struct ui *ui, const struct key_event *)
{
    struct play_session *session = ui_get_session(ui);
    struct error error;
    const char *write_path = get_write_path(session);
    char *generated_path =
        write_path ? nullptr
                   : saves_make_world_path(
                         session->options->autosave->name_prefix, &error);
    const char *path = write_path ? write_path : generated_path;
    const enum export_state state =
        session->options->writes_in_place ? EXPORT_INITIAL : EXPORT_PLAYABLE;
    if (path && export_level(session->game, state, path, &error)) {
        session->result.has_written_file |= write_path != nullptr;
        session->game->initial.exported_revision =
            initial_level_get_revision(session->game);
        log_add(&ui->log, STYLE_SUCCESS, "Wrote %s", path);
    } else {
        log_add(&ui->log, STYLE_ALERT, "Not written: %s", error.message);
    }
    free(generated_path);
}

/* Exports the level with all edits to a new file, because the next tick
 * discards the edits that a rewind undid. */
static void back_up_undone_edits(struct play_session *session)
{
    struct game edited_game = *session->game;
    edited_game.level.edit_count = edited_game.initial.edits.count;
    const unsigned revision = initial_level_get_revision(&edited_game);
    if (edited_game.level.edit_count == session->game->level.edit_count ||
        revision == session->sandbox->backup_revision)
        return;
    struct error error;
    char *name_prefix =
        format_string("undone-%s", session->options->autosave->name_prefix);
    char *path = saves_make_world_path(name_prefix, &error);
    if (!path || !export_level(&edited_game, EXPORT_INITIAL, path, &error)) {
        free(path);
        path = export_to_fallback_file(&edited_game, name_prefix, &error);
    }
    if (path) {
        session->sandbox->backup_revision = revision;
        log_add(&session->ui.log, STYLE_PLAIN,
                "The undone edits are kept in %s", path);
    } else {
        log_add(&session->ui.log, STYLE_ALERT, "Undone edits not kept: %s",
                error.message);
    }
    free(path);
    free(name_prefix);
}

static void apply_pending_rewind(struct play_session *session)
{
    const int tick_delta = session->sandbox->pending_rewind_ticks;
    session->sandbox->pending_rewind_ticks = 0;
    if (!tick_delta)
        return;
    const int edit_count = session->game->level.edit_count;
    if (rewind_seek(&session->sandbox->rewind, session->game, tick_delta)) {
        session_reset_view(session);
        if (session->game->level.edit_count < edit_count)
            back_up_undone_edits(session);
    } else {
        log_add(&session->ui.log, STYLE_PLAIN, "%s",
                tick_delta < 0 ? "Nothing earlier is kept."
                               : "This is the latest moment.");
    }
}

/* In a large world, key repeat is faster than a rewind, so requests are
 * accumulated and applied once per batch of events. */
void sandbox_request_rewind(struct ui *ui, int tick_delta)
{
    ui_set_paused(ui, PAUSE_EXPLICIT, true);
    ui_get_sandbox(ui)->pending_rewind_ticks += tick_delta;
    if (snapshot_get_size(ui->level) < LARGE_SNAPSHOT_BYTES)
        apply_pending_rewind(ui_get_session(ui));
}

/* Closing the editor schedules an immediate autosave of the edits. */
void sandbox_flush_pending(struct play_session *session)
{
    apply_pending_rewind(session);
    if (session->sandbox->has_unsaved_edits && session->ui.mode_count == 1) {
        session->sandbox->has_unsaved_edits = false;
        session->options->autosave->next_save_ms = 0;
    }
}
