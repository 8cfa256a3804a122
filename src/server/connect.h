/* Joins, starts or watches a shared game. */
#ifndef SERVER_CONNECT_H
#define SERVER_CONNECT_H

#include "game/setup.h"
#include "server/client.h"
#include "server/share_directory.h"

struct connect_request {
    struct game_address address;
    const char *player_name;
    bool is_watcher;
    /* The game that a player starts if it is neither running nor saved. */
    const struct game_config *config;
    /* A nonzero result cancels the wait. May be nullptr. */
    int (*get_exit_signal)(void);
};

/* Blocks until `client` has the world. For a player, starts the server if
 * necessary, as daemon_start() does. On success, call client_close(). */
[[nodiscard]] bool connect_to_game(struct client *client,
                                   const struct connect_request *request,
                                   struct error *error);

#endif
