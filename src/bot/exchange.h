/* The exchange of one request line for one response line with a bot's process,
 * without blocking and under a timeout. */
#ifndef BOT_EXCHANGE_H
#define BOT_EXCHANGE_H

#include "base/alloc.h"
#include "bot/subprocess.h"

#include <poll.h>
#include <stdint.h>
#include <stdio.h>

constexpr int BOT_POLL_FD_COUNT = 3;

enum bot_status { BOT_READY, BOT_PENDING, BOT_FAILED };

/* The owner sets `command` and `timeout_ms`, and zeroes the rest. */
struct exchange {
    const char *command;
    int64_t timeout_ms; /* 0 disables the timeout */
    struct subprocess process;
    bool is_running;
    bool has_responded; /* since the process started */
    /* True if `command` could not be run, or exited without reading its first
     * request. */
    bool has_failed_to_start;

    FILE *request_stream; /* writes to `request` */
    char *request;
    size_t request_size, sent_size;
    int actor_count; /* in the request */
    VECTOR(char) response;
    int64_t elapsed_ms, last_poll_ms;
};

/* Also terminates the process. */
void exchange_free(struct exchange *exchange);

/* Returns the stream to write the next request to. */
FILE *exchange_begin_request(struct exchange *exchange);

/* Starts the process unless it is running, and starts sending the request.
 * `actor_count` determines the size limit of the response. */
[[nodiscard]] bool exchange_send_request(struct exchange *exchange,
                                         int actor_count, struct error *error);

bool exchange_is_request_sent(const struct exchange *exchange);

/* Sends the rest of the request, and discards any response. */
void exchange_flush_request(struct exchange *exchange);

/* After BOT_READY, `response.items` is the response without its newline. */
[[nodiscard]] enum bot_status exchange_poll_response(struct exchange *exchange,
                                                     struct error *error);

void exchange_get_poll_fds(const struct exchange *exchange,
                           struct pollfd fds[BOT_POLL_FD_COUNT]);

/* Terminates the process, if it is running, after a grace period to exit. */
void exchange_stop(struct exchange *exchange);

/* Terminates the process immediately, and appends `cause` and the last lines of
 * its standard error to `error`, with control characters replaced. */
void exchange_abort(struct exchange *exchange, const char *cause,
                    struct error *error);

#endif
