/* The server of one shared game. It never blocks on a client, and takes the
 * time as an argument; server/daemon.h runs it in a process. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/state.h"

/* Idle timeout after which a player becomes PRESENCE_AWAY. */
constexpr int64_t PLAYER_STALL_TIMEOUT_US = 2 * SECOND_US;

/* Idle timeout after which a connection is closed. Watchers have no timeout. */
constexpr int64_t PLAYER_TIMEOUT_US = 300 * SECOND_US;
constexpr int64_t HANDSHAKE_TIMEOUT_US = 5 * SECOND_US;

/* Opens the game as hosted_game_open() does. On success, call server_close().
 */
[[nodiscard]] bool server_open(struct server *server,
                               struct game_address address,
                               const struct game_config *config,
                               struct error *error);

/* Saves the game, sends `reason` to the remaining clients, and frees its
 * resources. */
void server_close(struct server *server, const char *reason);

/* Takes ownership of `descriptor`, a socket whose peer is the user `uid`. */
void server_add_connection(struct server *server, int descriptor, int64_t uid,
                           int64_t now);

/* Reads requests, runs a tick and saves if either is due, and writes output.
 * `poll_fds` holds the result of poll() for each connection. */
void server_update(struct server *server, const struct pollfd *poll_fds,
                   int64_t now);

/* Fills `poll_fds`, and returns the time at which an update is due. */
int64_t server_prepare_poll(const struct server *server,
                            struct pollfd poll_fds[CONNECTION_MAX]);

/* Returns false once there is no connected player or pending handshake. */
bool server_is_needed(const struct server *server);

#endif
