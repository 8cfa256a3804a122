#include "cli/launcher.h"

#include "base/file.h"
#include "base/text.h"
#include "game/campaign_play.h"
#include "game/command.h"
#include "storage/autosave.h"
#include "storage/config_checks.h"
#include "storage/export.h"
#include "storage/preferences.h"
#include "storage/saves.h"
#include "ui/front_end.h"
#include "ui/replay_viewer.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#define TUTORIAL "tutorial"

/* The current game and the inputs that it was loaded from. */
struct launcher {
    const struct options *options;
    struct game game;
    struct settings settings;
    struct source source;
    struct load_report report;
    struct autosave autosave;
    char *latest_save_path;   /* the save selected for resuming, or nullptr */
    bool is_seed_explicit;    /* --seed was given; restarts keep it */
    bool is_source_save;      /* `source` is a save, not an initial state */
    bool is_world_written;    /* the --write file holds the edited level */
    bool writes_in_place;     /* the --write file is the map being played */
    bool has_unwritten_edits; /* edits are missing from the --write file */
};

static bool read_level(struct launcher *launcher, struct error *error)
{
    return setup_load_level(&launcher->game, &launcher->report,
                            &launcher->source, &launcher->settings, error);
}

/* Prepares the level that read_level() loaded for play and for saving. */
static void begin_game(struct launcher *launcher)
{
    struct game *game = &launcher->game;
    /* Clear any state left by a pilot that replaced the keyboard in a headless
     * run. */
    struct actor *player = world_get_first_body(&game->level.world);
    if (player && player->mind == game->registry.keyboard_index) {
        command_apply_valid(game,
                            (struct command){.kind = COMMAND_SET_PLAYER_MIND,
                                             .mind = player->mind});
        command_apply_valid(game, (struct command){.kind = COMMAND_RESUME});
    }

    initial_level_free(&game->initial);
    launcher->is_source_save = launcher->autosave.is_resumed;
    if (!level_is_dungeon(&game->level))
        initial_level_set(game, &game->level);
    if (game->initial.base && launcher->is_source_save) {
        char *path = autosave_get_initial_path(launcher->autosave.path);
        initial_level_read_file(game, path,
                                &launcher->options->config.settings);
        free(path);
    }

    /* A restart keeps the existing autosave. */
    if (launcher->autosave.name_prefix)
        return;
    launcher->autosave.user_name = launcher->options->player_name;
    char level_name[32];
    snprintf(level_name, sizeof level_name, "level-%d",
             launcher->settings.depth);
    autosave_start(&launcher->autosave, game,
                   launcher->source.kind != SOURCE_DUNGEON
                       ? launcher->source.name
                   : launcher->settings.depth ? level_name
                                              : nullptr);
}

/* Loads the level of `map`. Like open_latest_save(), it modifies no file. */
static bool open_map(struct launcher *launcher, const char *map,
                     struct error *error)
{
    source_free(&launcher->source);
    return source_open(&launcher->source, map, error) &&
           read_level(launcher, error);
}

static bool open_built_in_map(struct launcher *launcher, const char *name,
                              struct error *error)
{
    source_free(&launcher->source);
    return source_open_built_in(&launcher->source, name)
               ? read_level(launcher, error)
               : error_set(error, "unknown built-in map name %s", name);
}

/* If the level was read from a save, acquires its lock, and reloads the level
 * if the previous holder saved before releasing it. */
static bool acquire_save(struct launcher *launcher, struct error *error)
{
    if (launcher->source.kind != SOURCE_FILE || launcher->settings.has_seed)
        return true;
    autosave_acquire(&launcher->autosave, launcher->source.name);
    if (!launcher->autosave.is_resumed)
        return true;
    struct source previous = launcher->source;
    struct source *source = &launcher->source;
    const bool ok =
        source_open(source, previous.name, error) &&
        ((source->size == previous.size &&
          memcmp(source->text, previous.text, previous.size) == 0) ||
         read_level(launcher, error));
    source_free(&previous);
    return ok;
}

static bool open_latest_save(struct launcher *launcher, bool is_dungeon_only,
                             struct error *error)
{
    free(launcher->latest_save_path);
    launcher->latest_save_path =
        isatty(STDOUT_FILENO)
            ? saves_find_latest(is_dungeon_only ? SAVES_DUNGEON_PREFIX : "")
            : nullptr;
    if (!launcher->latest_save_path && !is_dungeon_only &&
        isatty(STDOUT_FILENO))
        return error_set(error,
                         "--resume: the saves directory contains no save file");
    if (open_map(launcher, launcher->latest_save_path, error))
        return true;
    return launcher->latest_save_path &&
           error_append(error, "\nbodyhop --new starts a new dungeon");
}

/* Resumes today's dungeon if it has a save, and otherwise generates it. */
static bool open_daily_dungeon(struct launcher *launcher, struct error *error)
{
    char *name_prefix = saves_make_daily_prefix(launcher->settings.seed);
    launcher->latest_save_path = saves_find_latest(name_prefix);
    free(name_prefix);
    /* With a seed, a save would be loaded as a new game. */
    launcher->settings.has_seed = !launcher->latest_save_path;
    return open_map(launcher, launcher->latest_save_path, error);
}

/* Returns the name of the built-in map that a resumed game was started from, or
 * nullptr. Both title and name must match, because a user's map may share
 * either. */
static const char *find_built_in_origin(const struct launcher *launcher)
{
    const struct level *level = &launcher->game.level;
    if (!launcher->is_source_save || !level->title || level->is_edited)
        return nullptr;
    for (int i = 0; i < source_built_in_count; i++) {
        char title[SOURCE_TITLE_SIZE];
        source_get_built_in_title(i, title);
        if (strcmp(title, level->title) == 0 &&
            autosave_matches_map(&launcher->autosave,
                                 source_get_built_in_name(i)))
            return source_get_built_in_name(i);
    }
    return nullptr;
}

/* Reads the game's source again. A game that is not over keeps its seed and its
 * save. */
static bool restart_game(struct launcher *launcher, bool is_harder,
                         struct error *error)
{
    const struct level *level = &launcher->game.level;
    const bool is_over = game_is_over(&launcher->game);
    const bool is_resumed_dungeon =
        launcher->is_source_save && level_is_dungeon(level);
    const char *origin = find_built_in_origin(launcher);
    /* A higher difficulty starts a new seed instead of the daily one. */
    if (is_harder && level->progress.is_daily)
        launcher->is_seed_explicit = false;
    launcher->settings.is_daily = level->progress.is_daily && !is_harder;
    launcher->settings.difficulty = level_get_difficulty(level) + is_harder;
    launcher->settings.has_seed =
        !is_over || launcher->is_seed_explicit || launcher->settings.is_daily;
    launcher->settings.seed = level->world.seed;
    if (is_resumed_dungeon)
        launcher->settings.depth =
            saves_is_dungeon(launcher->autosave.name_prefix)
                ? 0
                : level->progress.depth;
    launcher->autosave.is_resumed = false;
    if (is_over)
        autosave_free(&launcher->autosave);
    if (is_resumed_dungeon)
        return open_map(launcher, nullptr, error);
    return origin ? open_built_in_map(launcher, origin, error)
                  : read_level(launcher, error);
}

/* Returns true if reloading `source` would not reproduce the initial level. */
static bool should_restore_initial_level(const struct launcher *launcher)
{
    return launcher->game.initial.base &&
           (launcher->game.level.is_edited ||
            launcher->game.campaign.levels.count ||
            (launcher->is_source_save && !find_built_in_origin(launcher)));
}

static bool open_different_game(struct launcher *launcher,
                                enum next_action next, struct error *error)
{
    autosave_free(&launcher->autosave);
    settings_init(&launcher->settings);
    launcher->is_seed_explicit = false;
    return next == NEXT_TUTORIAL ? open_built_in_map(launcher, TUTORIAL, error)
                                 : open_latest_save(launcher, true, error) &&
                                       acquire_save(launcher, error);
}

/* Restarts the current level or, after a campaign is won, the first. */
static bool restore_initial_level(struct game *game, struct error *error)
{
    if (game->level.progress.outcome != OUTCOME_WON ||
        game->level.progress.depth != game->campaign.levels.count)
        return command_apply(game, (struct command){.kind = COMMAND_RESTART},
                             error);
    return campaign_restart(game, error);
}

static bool open_next_game(struct launcher *launcher, enum next_action next,
                           struct error *error)
{
    if (next == NEXT_RESTART && should_restore_initial_level(launcher)) {
        launcher->autosave.is_resumed = false;
        return restore_initial_level(&launcher->game, error);
    }
    if (!(next == NEXT_RESTART || next == NEXT_HARDER
              ? restart_game(launcher, next == NEXT_HARDER, error)
              : open_different_game(launcher, next, error)))
        return false;
    begin_game(launcher);
    return true;
}

static int get_handover_mind(const struct launcher *launcher)
{
    const struct mind_registry *registry = &launcher->game.registry;
    const struct actor *player =
        world_get_first_body(&launcher->game.level.world);
    return player && player->mind != registry->keyboard_index
               ? player->mind
               : registry->pilot_index;
}

static struct session_result play_game(struct launcher *launcher)
{
    const struct session_options options = {
        .autosave = &launcher->autosave,
        .started_from_save = launcher->game.initial.is_mid_game &&
                             !find_built_in_origin(launcher),
        .handover_mind = get_handover_mind(launcher),
        .is_turn_based = launcher->options->is_turn_based,
        .map_name = launcher->source.name,
        .write_path = launcher->options->config.write_path,
        .writes_in_place = launcher->writes_in_place,
        .start_message = launcher->report.warning};
    return session_run(&launcher->game, &options);
}

static void record_tutorial_win(const struct launcher *launcher)
{
    const char *name = launcher->source.kind == SOURCE_BUILT_IN
                           ? launcher->source.name
                           : find_built_in_origin(launcher);
    struct error ignored; /* on failure the tutorial is offered again */
    if (launcher->game.level.progress.outcome == OUTCOME_WON && name &&
        strcmp(name, TUTORIAL) == 0)
        (void)preferences_set_flag(PREFERENCE_TUTORIAL_WON, true, &ignored);
}

/* Before an edited level is left, writes it to the --write file unless the
 * sandbox has done so. Output to stdout is deferred to terminal_close(). */
static bool write_edited_level(struct launcher *launcher, struct error *error)
{
    const struct game *game = &launcher->game;
    const char *path = launcher->options->config.write_path;
    if (!path || !game->level.is_edited || !game->initial.base ||
        is_file_open_as(path, STDOUT_FILENO))
        return true;
    if (launcher->is_world_written) {
        launcher->has_unwritten_edits = !initial_level_is_exported(game);
        return true;
    }
    launcher->is_world_written = true;
    if (!export_level(
            game, launcher->writes_in_place ? EXPORT_INITIAL : EXPORT_PLAYABLE,
            path, error))
        return false;
    launcher->game.initial.exported_revision = initial_level_get_revision(game);
    return true;
}

/* Writes edits that are in neither a save nor a world file to a fallback file,
 * and prints its path. Returns false if there are no such edits. */
static bool write_unsaved_edits(const struct launcher *launcher)
{
    const struct game *game = &launcher->game;
    if (!initial_level_get_revision(game) || initial_level_is_exported(game) ||
        !autosave_has_unsaved_edits(&launcher->autosave, game))
        return false;
    struct error error;
    char *path =
        export_to_fallback_file(game, launcher->autosave.name_prefix, &error);
    fputs(path ? "Your edits were written to " : "Your edits were lost: ",
          stdout);
    text_print(stdout, path ? path : error.message);
    putchar('\n');
    free(path);
    return true;
}

/* Plays one game after another, from opening the terminal to closing it. Every
 * check that can reject the command precedes acquire_save(). */
static bool play_games(struct launcher *launcher, struct error *error)
{
    const struct game_config *config = &launcher->options->config;
    if (!terminal_open(error))
        return false;
    struct session_result result = {.next_action = NEXT_QUIT};
    bool ok = acquire_save(launcher, error);
    if (ok) {
        begin_game(launcher);
        ok = setup_start_recording(&launcher->game, config, error);
    }
    while (ok) {
        result = play_game(launcher);
        launcher->is_world_written |= result.has_written_file;
        record_tutorial_win(launcher);
        if (result.next_action != NEXT_RESTART)
            ok = write_edited_level(launcher, error);
        if (!ok || result.next_action == NEXT_QUIT)
            break;
        ok = open_next_game(launcher, result.next_action, error);
        /* Offer the tutorial only once. */
        launcher->autosave.is_first_game = false;
    }
    terminal_close();
    if (*result.exit_message) {
        text_print(stdout, result.exit_message);
        putchar('\n');
    }
    if (!write_unsaved_edits(launcher) && launcher->has_unwritten_edits)
        puts("The --write file lacks your edits since v; bodyhop --list shows "
             "their save.");
    return ok && (launcher->is_world_written || launcher->writes_in_place ||
                  setup_write_world(&launcher->game, config, error));
}

static enum exit_status open_first_game(struct launcher *launcher,
                                        struct error *error)
{
    const struct options *options = launcher->options;
    const struct game_config *config = &options->config;
    if (!setup_init_game(&launcher->game, config, error) ||
        !(config->map || options->requires_new_game
              ? open_map(launcher, config->map, error)
          : config->settings.is_daily
              ? open_daily_dungeon(launcher, error)
              : open_latest_save(launcher, !options->should_resume, error)))
        return get_load_failure_status(&launcher->report);
    launcher->writes_in_place =
        is_map_file(config->write_path, &launcher->source);
    return validate_game_config(&launcher->game, config, &launcher->source,
                                &launcher->report, stderr, error);
}

enum exit_status reraise_pending_signal(enum exit_status status,
                                        const struct error *error)
{
    if (terminal_get_exit_signal()) {
        if (status != STATUS_OK)
            error_print(stderr, error->message);
        fflush(stdout);
        raise(terminal_get_exit_signal());
    }
    return status;
}

enum exit_status launcher_play_games(const struct options *options,
                                     struct error *error)
{
    struct launcher launcher = {.options = options,
                                .settings = options->config.settings,
                                .is_seed_explicit =
                                    options->config.settings.has_seed};
    signal(SIGPIPE, SIG_IGN); /* the recording may be a pipe */
    enum exit_status status = open_first_game(&launcher, error);
    if (status == STATUS_OK && !play_games(&launcher, error))
        status = STATUS_FAILED;
    if (!setup_finish_recording(&launcher.game, error))
        status = STATUS_FAILED;
    autosave_free(&launcher.autosave);
    source_free(&launcher.source);
    game_free(&launcher.game);
    free(launcher.latest_save_path);
    return reraise_pending_signal(status, error);
}

enum exit_status launcher_play_replay(const char *path, struct error *error)
{
    struct replay replay;
    const bool is_open =
        replay_open_file(&replay, path, error) && terminal_open(error);
    if (is_open) {
        replay_viewer_run(&replay);
        terminal_close();
    }
    replay_free(&replay);
    return reraise_pending_signal(is_open ? STATUS_OK : STATUS_FAILED, error);
}
