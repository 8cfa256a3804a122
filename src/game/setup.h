/* Builds a game from a configuration, for every front end. */
#ifndef GAME_SETUP_H
#define GAME_SETUP_H

#include "game/game.h"
#include "mapfile/load.h"

#include <stdio.h>

enum exit_status { STATUS_OK, STATUS_FAILED, STATUS_USAGE_ERROR };

/* The caller owns the strings. */
struct game_config {
    const char *map; /* argument for source_open() */
    struct settings settings;
    VECTOR(struct setting_text) deferred_settings; /* settings.deferred */
    VECTOR(const char *) bot_definitions;          /* each NAME=COMMAND */
    int64_t bot_timeout_ms;
    const char *write_path, *record_path,
        *trace_path;             /* nullptr if not requested */
    bool is_forced;              /* outputs may replace any file */
    bool is_interactive;         /* the game runs on a terminal */
    const char *score_directory; /* of a server; nullptr: the state directory */
};

/* Returns false for nullptr, and for "-", which names a standard stream. */
bool is_file_path(const char *path);

/* Returns the name of the first option whose file is standard output, or
 * nullptr. */
const char *config_get_stdout_option(const struct game_config *config);

/* Adds the result of bot_create() to `game`, which owns it. */
[[nodiscard]] bool setup_add_bot(struct game *game, const char *definition,
                                 int64_t timeout_ms, struct error *error);

/* Initializes `game` with the bots of `config` and no level. Call game_free()
 * even after a failure. */
[[nodiscard]] bool setup_init_game(struct game *game,
                                   const struct game_config *config,
                                   struct error *error);

/* Loads `source` into `game->level`, replacing any previous level. */
[[nodiscard]] bool setup_load_level(struct game *game,
                                    struct load_report *report,
                                    const struct source *source,
                                    const struct settings *settings,
                                    struct error *error);

/* Returns the exit status for a failure of setup_load_level(). */
static inline enum exit_status
get_load_failure_status(const struct load_report *report)
{
    return report->has_invalid_option ? STATUS_USAGE_ERROR : STATUS_FAILED;
}

/* Ends the recording and the trace, if any. */
[[nodiscard]] bool setup_finish_recording(struct game *game,
                                          struct error *error);

/* Starts the recording and the trace, each if `config` has its path. */
[[nodiscard]] bool setup_start_recording(struct game *game,
                                         const struct game_config *config,
                                         struct error *error);

/* Writes the world to config->write_path, unless that is nullptr. */
[[nodiscard]] bool setup_write_world(const struct game *game,
                                     const struct game_config *config,
                                     struct error *error);

#endif
