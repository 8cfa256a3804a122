/* Unix stream sockets, at paths of any length. On failure, each function sets
 * errno. */
#ifndef SERVER_UNIX_SOCKET_H
#define SERVER_UNIX_SOCKET_H

#include <stdint.h>

/* Each returns a non-blocking descriptor, or -1. */
[[nodiscard]] int unix_socket_listen(const char *path);
[[nodiscard]] int unix_socket_connect(const char *path);

/* Returns the effective user id of the peer, or -1. */
int64_t unix_socket_get_peer_uid(int descriptor);

#endif
