/* The request and response lines of the protocol in bodyhop-bots(7). */
#ifndef BOT_PROTOCOL_H
#define BOT_PROTOCOL_H

#include "base/error.h"
#include "bot/observer.h"

#include <stdio.h>

constexpr int BOT_PROTOCOL_VERSION = 1;

/* One actor in a request. */
struct bot_request_entry {
    struct actor actor;    /* a copy; the response replaces its `flags` */
    uint8_t player_number; /* of the player whose body it is, or NO_PLAYER */
    struct point goal;     /* or NO_POINT */
};

struct bot_request {
    const struct bot_scene *scene;
    const struct bot_request_entry *entries;
    int entry_count;
    bool is_last; /* adds the outcome */
};

/* Writes one line, and records in `observer` the data that was sent. */
void protocol_write_request(FILE *output, struct observer *observer,
                            const struct bot_request *request);

/* Parses one word of flags from `line` into each of `entries`, and the text
 * after any '#' into `note`. The caller prefixes the error message with the
 * bot's name. */
[[nodiscard]] bool protocol_parse_response(const char *line,
                                           struct bot_request_entry *entries,
                                           int entry_count,
                                           char note[MIND_NOTE_SIZE],
                                           struct error *error);

#endif
