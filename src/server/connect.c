#include "server/connect.h"

#include "base/text.h"
#include "server/daemon.h"
#include "server/unix_socket.h"

#include <errno.h>
#include <string.h>

constexpr int CONNECT_TIMEOUT_MS = 10000;
constexpr int RETRY_INTERVAL_MS = 20;

/* Returns CLIENT_WORLD, the event that ended the connection, or CLIENT_IDLE
 * after `timeout_ms` without input. A negative timeout never expires. */
static enum client_event wait_for_world(struct client *client,
                                        const struct connect_request *request,
                                        int timeout_ms)
{
    while (!request->get_exit_signal || !request->get_exit_signal()) {
        const enum client_event event = client_process_message(client);
        if (event == CLIENT_WORLD || event >= CLIENT_REFUSED)
            return event;
        if (event != CLIENT_IDLE)
            continue;
        if (!poll(&(struct pollfd){.fd = client->channel.descriptor,
                                   .events = POLLIN},
                  1, timeout_ms))
            return CLIENT_IDLE;
        client_exchange(client);
    }
    return CLIENT_REFUSED;
}

/* Returns a socket to the game's server, or -1. */
static int open_connection(const struct connect_request *request,
                           bool *is_new_server, struct error *error)
{
    char *path = share_get_path(request->address, SHARE_SOCKET_SUFFIX);
    const int descriptor = unix_socket_connect(path);
    const bool is_stopped =
        descriptor < 0 && (errno == ENOENT || errno == ECONNREFUSED);
    if (is_stopped)
        error_set(error, "game '%s' is not running in %s",
                  request->address.name, request->address.directory);
    else if (descriptor < 0)
        error_set(error, "cannot connect to %s: %s", path, strerror(errno));
    free(path);
    *is_new_server = is_stopped && !request->is_watcher;
    return *is_new_server
               ? daemon_start(request->address, request->config, error)
               : descriptor;
}

/* Retries after a disconnection with no MESSAGE_REFUSAL, which means that the
 * server was exiting or lost the race for the lock. */
bool connect_to_game(struct client *client,
                     const struct connect_request *request, struct error *error)
{
    if (!text_check_name("game", request->address.name, error) ||
        !text_check_name("player", request->player_name, error))
        return false;
    const int64_t deadline_ms = clock_get_ms() + CONNECT_TIMEOUT_MS;
    do {
        bool is_new_server;
        const int descriptor = open_connection(request, &is_new_server, error);
        if (descriptor < 0)
            return false;
        client_open(client, descriptor, request->player_name,
                    request->is_watcher);
        const enum client_event event = wait_for_world(
            client, request, is_new_server ? -1 : CONNECT_TIMEOUT_MS);
        if (event == CLIENT_WORLD)
            return true;
        *error = client->text;
        client_close(client);
        if (event == CLIENT_REFUSED)
            return false;
        poll(nullptr, 0, RETRY_INTERVAL_MS);
    } while (clock_get_ms() < deadline_ms);
    return error_set(error,
                     "connection to game '%s' in %s timed out after %d s",
                     request->address.name, request->address.directory,
                     CONNECT_TIMEOUT_MS / 1000);
}
