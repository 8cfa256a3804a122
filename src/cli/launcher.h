/* The interactive commands: selects the game to open, and the next one when it
 * ends. */
#ifndef CLI_LAUNCHER_H
#define CLI_LAUNCHER_H

#include "cli/options.h"

[[nodiscard]] enum exit_status
launcher_play_games(const struct options *options, struct error *error);
[[nodiscard]] enum exit_status launcher_play_replay(const char *path,
                                                    struct error *error);

/* Re-raises the signal that ended the game, if any, after flushing output.
 * Otherwise returns `status`. */
enum exit_status reraise_pending_signal(enum exit_status status,
                                        const struct error *error);

#endif
