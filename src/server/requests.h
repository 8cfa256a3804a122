/* Validates and applies the messages of clients. A message can affect only its
 * sender's player, except for a restart. */
#ifndef SERVER_REQUESTS_H
#define SERVER_REQUESTS_H

#include "server/state.h"

/* Reads a bounded amount of input from `connection`, and applies its messages.
 * Closes `connection` at end of file or on an invalid message. */
void requests_process(struct server *server, struct connection *connection);

#endif
