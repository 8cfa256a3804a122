/* Command-line parsing and validation. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "batch/batch.h"

enum cli_command {
    COMMAND_PLAY,
    COMMAND_JOIN_GAME,
    COMMAND_WATCH_GAME,
    COMMAND_LOBBY,
    COMMAND_HEADLESS,
    COMMAND_SEEDS,
    COMMAND_PRINT,
    COMMAND_CHECK,
    COMMAND_REPLAY,
    COMMAND_PRINT_REPLAY,
    COMMAND_SCORES,
    COMMAND_LIST,
    COMMAND_HELP,
    COMMAND_VERSION
};

struct options {
    enum cli_command command;
    struct game_config config;
    struct batch_config batch;
    const char *replay_path;
    const char *scenario_path;
    struct source scenario;
    const char *game_name, *player_name, *share_directory; /* or nullptr */
    bool is_turn_based;
    bool should_resume;     /* --resume: open the latest save of any map */
    bool requires_new_game; /* an option conflicts with --resume */
};

/* Returns false on a usage error. Call options_free() even after a failure. */
[[nodiscard]] bool options_parse(struct options *options, int count,
                                 char **argv, struct error *error);

/* Reads the --scenario file, if any, into options->config.settings. */
[[nodiscard]] bool options_read_scenario(struct options *options,
                                         struct error *error);
void options_free(struct options *options);

/* Returns --name, or else the login name; nullptr if that is invalid. */
[[nodiscard]] const char *options_get_player_name(const struct options *options,
                                                  struct error *error);

void options_select_daily_dungeon(struct settings *settings);

void options_print_help(FILE *output);

#endif
