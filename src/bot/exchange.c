#include "bot/exchange.h"

#include "base/clock.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>

/* Size limit of a response, in bytes, before the per-actor allowance. */
constexpr int RESPONSE_BASE_SIZE = 1024;
constexpr int RESPONSE_SIZE_PER_ACTOR = 16;
constexpr int STDERR_TAIL_LINE_COUNT = 5;
constexpr int GRACE_PERIOD_MS = 500; /* to exit after stdin is closed */
/* Timeout for the exit status once the bot has closed its stdout. */
constexpr int EXIT_TIMEOUT_MS = 2000;
/* A longer gap between polls means that the game was paused; only this much of
 * it counts toward the timeout. */
constexpr int MAX_POLL_GAP_MS = 250;

/* The exit statuses of sh for a command that it cannot run. */
constexpr int EXIT_NOT_EXECUTABLE = 126;
constexpr int EXIT_NOT_FOUND = 127;

static void stop_process(struct exchange *exchange, int grace_ms)
{
    if (exchange->is_running)
        subprocess_stop(&exchange->process, grace_ms);
    exchange->is_running = exchange->has_responded = false;
}

void exchange_stop(struct exchange *exchange)
{
    stop_process(exchange, GRACE_PERIOD_MS);
}

void exchange_free(struct exchange *exchange)
{
    exchange_stop(exchange);
    if (exchange->request_stream)
        fclose(exchange->request_stream);
    free(exchange->request);
    free(exchange->response.items);
}

/* Appends `prefix` and `text` to `error`, replacing control characters in
 * `text`. */
static void append_sanitized(struct error *error, const char *prefix,
                             const char *text)
{
    char sanitized[sizeof error->message];
    error_append(error, "%s%.1000s", prefix,
                 text_sanitize(sanitized, sizeof sanitized, text,
                               text_is_locale_utf8()));
}

static void append_stderr_tail(struct error *error, char *tail)
{
    const char *lines[STDERR_TAIL_LINE_COUNT];
    int count = 0;
    char *tokenizer_state = nullptr;
    for (char *line;
         (line = strtok_r(count ? nullptr : tail, "\r\n", &tokenizer_state));)
        lines[count++ % STDERR_TAIL_LINE_COUNT] = line;
    if (count)
        append_sanitized(error, "\n", "its standard error ended with:");
    for (int i = MAX(count - STDERR_TAIL_LINE_COUNT, 0); i < count; i++)
        append_sanitized(error, "\n  ", lines[i % STDERR_TAIL_LINE_COUNT]);
}

void exchange_abort(struct exchange *exchange, const char *cause,
                    struct error *error)
{
    stop_process(exchange, 0);
    append_sanitized(error, "", cause);
    append_stderr_tail(error, exchange->process.stderr_tail);
}

FILE *exchange_begin_request(struct exchange *exchange)
{
    if (!exchange->request_stream)
        exchange->request_stream = alloc_check(
            open_memstream(&exchange->request, &exchange->request_size));
    fseek(exchange->request_stream, 0, SEEK_SET);
    return exchange->request_stream;
}

bool exchange_is_request_sent(const struct exchange *exchange)
{
    return exchange->sent_size == exchange->request_size;
}

static void send_request_bytes(struct exchange *exchange)
{
    if (!exchange_is_request_sent(exchange))
        exchange->sent_size += subprocess_write_stdin(
            &exchange->process, exchange->request + exchange->sent_size,
            exchange->request_size - exchange->sent_size);
}

static void restart_timer(struct exchange *exchange)
{
    exchange->elapsed_ms = 0;
    exchange->last_poll_ms = clock_get_ms();
}

bool exchange_send_request(struct exchange *exchange, int actor_count,
                           struct error *error)
{
    if (fflush(exchange->request_stream) != 0 ||
        ferror(exchange->request_stream))
        return error_set(error,
                         "cannot allocate the request buffer for %d actors",
                         actor_count);
    if (!exchange->is_running) {
        exchange->is_running = true;
        exchange->has_failed_to_start =
            !subprocess_start(&exchange->process, exchange->command, error);
        if (exchange->has_failed_to_start)
            return false;
    }
    exchange->actor_count = actor_count;
    exchange->sent_size = 0;
    exchange->response.count = 0;
    restart_timer(exchange);
    send_request_bytes(exchange);
    return true;
}

void exchange_flush_request(struct exchange *exchange)
{
    subprocess_flush_stdin(
        &exchange->process, exchange->request + exchange->sent_size,
        exchange->request_size - exchange->sent_size, GRACE_PERIOD_MS);
}

/* Reads the available output. Returns BOT_READY once it holds a complete line
 * and the request has been fully sent. */
static enum bot_status read_response(struct exchange *exchange,
                                     struct error *error)
{
    const int max_size =
        RESPONSE_BASE_SIZE + RESPONSE_SIZE_PER_ACTOR * exchange->actor_count;
    VECTOR_RESERVE(exchange->response, max_size);
    char *text = exchange->response.items;
    exchange->response.count += (int)subprocess_read_stdout(
        &exchange->process, text + exchange->response.count,
        (size_t)(max_size - exchange->response.count));
    const size_t size = (size_t)exchange->response.count;
    char *end = memchr(text, '\n', size);
    if (end && end + 1 < text + size) {
        error_set(error, "wrote more than one response line for one request");
    } else if (!end && exchange->response.count == max_size) {
        error_set(
            error,
            "response exceeds the limit of %d bytes for an actor count of %d",
            max_size, exchange->actor_count);
    } else if (!end || !exchange_is_request_sent(exchange)) {
        return BOT_PENDING;
    } else if (memchr(text, '\0', size)) {
        error_set(error, "response contains a NUL byte at offset %zu",
                  strlen(text));
    } else {
        *end = '\0';
        exchange->has_responded = true;
        return BOT_READY;
    }
    return BOT_FAILED;
}

/* Describes the exit of a process that has not responded to the request. */
static enum bot_status diagnose_exit(struct exchange *exchange,
                                     struct error *error)
{
    const int status = exchange->process.exit_status;
    if (WIFSIGNALED(status))
        error_set(error, "was killed by signal %d (%s)", WTERMSIG(status),
                  strsignal(WTERMSIG(status)));
    else
        error_set(error, "exited with status %d", WEXITSTATUS(status));
    /* In a pipeline, another command may have read the request. */
    const bool is_shell_error =
        WIFEXITED(status) && (WEXITSTATUS(status) == EXIT_NOT_EXECUTABLE ||
                              WEXITSTATUS(status) == EXIT_NOT_FOUND);
    exchange->has_failed_to_start =
        !exchange->has_responded &&
        (is_shell_error || subprocess_has_unread_input(&exchange->process));
    if (exchange->has_failed_to_start)
        error_append(error, " at startup; check its command \"%.100s\"",
                     exchange->command);
    return BOT_FAILED;
}

static bool check_timeout(struct exchange *exchange, struct error *error)
{
    const int64_t now_ms = clock_get_ms();
    const int64_t gap_ms = now_ms - exchange->last_poll_ms;
    exchange->last_poll_ms = now_ms;
    exchange->elapsed_ms += MIN(gap_ms, MAX_POLL_GAP_MS);
    if (exchange->process.stdout_fd < 0)
        return exchange->elapsed_ms <= EXIT_TIMEOUT_MS ||
               error_set(error, "closed its standard output");
    if (!exchange->timeout_ms || exchange->elapsed_ms <= exchange->timeout_ms)
        return true;
    const double seconds = (double)exchange->timeout_ms / 1000;
    if (subprocess_has_unread_input(&exchange->process))
        return error_set(
            error, "timed out after %g s without reading the request", seconds);
    return error_set(
        error,
        "timed out after %g s without a response; end each response with a "
        "newline and flush it, or increase --bot-timeout",
        seconds);
}

enum bot_status exchange_poll_response(struct exchange *exchange,
                                       struct error *error)
{
    struct subprocess *process = &exchange->process;
    const bool was_open = process->stdout_fd >= 0;
    send_request_bytes(exchange);
    enum bot_status status = read_response(exchange, error);
    if (status != BOT_PENDING)
        return status;
    subprocess_drain_stderr(process);
    if (subprocess_has_exited(process)) {
        /* The process may have responded just before exiting. */
        status = read_response(exchange, error);
        return status == BOT_PENDING ? diagnose_exit(exchange, error) : status;
    }
    /* Waits for the exit status, which is a more specific diagnosis. */
    if (was_open && process->stdout_fd < 0)
        restart_timer(exchange);
    return check_timeout(exchange, error) ? BOT_PENDING : BOT_FAILED;
}

void exchange_get_poll_fds(const struct exchange *exchange,
                           struct pollfd fds[BOT_POLL_FD_COUNT])
{
    const struct subprocess *process = &exchange->process;
    fds[0] = (struct pollfd){.fd = process->stdout_fd, .events = POLLIN};
    fds[1] = (struct pollfd){.fd = process->stderr_fd, .events = POLLIN};
    fds[2] = (struct pollfd){
        .fd = exchange_is_request_sent(exchange) ? -1 : process->stdin_fd,
        .events = POLLOUT};
}
