/* Validates a game configuration against its loaded map and the file system. */
#ifndef STORAGE_CONFIG_CHECKS_H
#define STORAGE_CONFIG_CHECKS_H

#include "game/setup.h"

/* Checks, without modifying any file, that every bot is used and that every
 * output file is writable and may be replaced. Prints any load warning to
 * `warning_output`, unless it is nullptr. */
[[nodiscard]] enum exit_status
validate_game_config(const struct game *game, const struct game_config *config,
                     const struct source *source,
                     const struct load_report *report, FILE *warning_output,
                     struct error *error);

/* Returns true if `path` names the file that `source` was read from. */
bool is_map_file(const char *path, const struct source *source);

/* Checks the trace file of a replay, before anything is written. */
[[nodiscard]] enum exit_status
validate_replay_config(const struct game_config *config,
                       const char *replay_path, struct error *error);

#endif
