/* The commands for shared games: --join, --watch and their part of --list. */
#ifndef CLI_SHARED_GAME_H
#define CLI_SHARED_GAME_H

#include "cli/options.h"
#include "server/connect.h"

/* Connects, then plays or watches on the open terminal until the user quits. A
 * player reconnects if the connection is lost. `is_private` adds to the start
 * message that other accounts cannot join. */
[[nodiscard]] bool shared_game_play(const struct connect_request *request,
                                    bool is_private, struct error *error);

/* Runs --join or --watch. */
enum exit_status shared_game_run_command(const struct options *options,
                                         struct error *error);

enum exit_status shared_game_print_list(const struct options *options,
                                        struct error *error);

/* Runs --scores, on the file in --share-dir if that is given. */
enum exit_status shared_game_print_scores(const struct options *options,
                                          struct error *error);

#endif
