/* Queues the server's output. On overflow, a client's backlog is discarded, and
 * a world chunk is sent once its output has drained. */
#ifndef SERVER_BROADCAST_H
#define SERVER_BROADCAST_H

#include "server/state.h"

void broadcast_message(struct server *server, enum message_kind kind,
                       const void *body, size_t size);

[[gnu::format(printf, 2, 3)]]
void broadcast_notice(struct server *server, const char *format, ...);

/* Broadcasts the delta of the last tick. */
void broadcast_tick(struct server *server);

/* Call after a change outside a tick that a delta cannot express. */
void broadcast_invalidate_world(struct server *server);

/* Queues a world chunk for each unsynchronized client whose output has drained,
 * and flushes every socket. */
void broadcast_flush(struct server *server);

void connection_send_notice(const struct server *server,
                            struct connection *connection, const char *text);

/* Closes `connection`. Unless `reason` is nullptr, it is sent first, if the
 * send buffer has capacity. */
void connection_close(struct connection *connection, const char *reason);

#endif
