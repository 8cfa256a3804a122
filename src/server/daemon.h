/* Runs the server of a shared game as a detached process. */
#ifndef SERVER_DAEMON_H
#define SERVER_DAEMON_H

#include "game/setup.h"
#include "server/share_directory.h"

/* Starts a server for `address`, and returns a socket connected to it, or -1.
 * A server that cannot open the game sends MESSAGE_REFUSAL. If another server
 * holds the game's lock, the socket is closed with no message. */
[[nodiscard]] int daemon_start(struct game_address address,
                               const struct game_config *config,
                               struct error *error);

#endif
