/* Lists the shared games of a directory. */
#ifndef SERVER_LISTING_H
#define SERVER_LISTING_H

#include "base/alloc.h"
#include "server/protocol.h"

#include <stdio.h>

enum listed_state {
    LISTED_RUNNING,
    LISTED_UNRESPONSIVE, /* its server is stopped, or has another version */
    LISTED_SAVED         /* it has no server */
};

struct listed_game {
    char name[PLAYER_NAME_SIZE];
    enum listed_state state;
    /* Zero unless LISTED_RUNNING. Its strings are terminated but untrusted. */
    struct game_status status;
};

struct game_listing {
    VECTOR(struct listed_game) games; /* by name; the caller frees `items` */
};

/* Queries each server's status, with a timeout of 1 s per server. A directory
 * that cannot be read has no games. */
struct game_listing listing_read(const char *directory);

/* Prints an indented line for each game. */
void listing_print(FILE *output, const char *directory);

#endif
