/* --lobby: the menu of a public account. It has no text input, so a user cannot
 * specify a path or a command. */
#ifndef CLI_LOBBY_H
#define CLI_LOBBY_H

#include "cli/options.h"

enum exit_status lobby_run_command(const struct options *options,
                                   struct error *error);

#endif
