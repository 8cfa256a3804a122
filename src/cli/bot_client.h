/* A client that a bot controls. The bot runs under the client, never under the
 * server, so a slow bot only misses ticks. */
#ifndef CLI_BOT_CLIENT_H
#define CLI_BOT_CLIENT_H

#include "server/connect.h"

/* Connects with `request`, and assigns the single bot of `request->config` to
 * the player. Plays until the game is over, then prints its ending. */
[[nodiscard]] bool bot_client_play(const struct connect_request *request,
                                   struct error *error);

#endif
