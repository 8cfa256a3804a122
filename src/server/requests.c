#include "server/requests.h"

#include "base/text.h"
#include "server/broadcast.h"

#include <string.h>

constexpr int READ_SIZE = 1024;

/* A client may send CHAT_BURST lines at once, then one in each interval. */
constexpr int CHAT_BURST = 5;
constexpr int64_t CHAT_INTERVAL_US = SECOND_US;

static int count_watchers(const struct server *server)
{
    int count = 0;
    FOR_EACH_CONNECTION (connection, server)
        count += connection->role == ROLE_WATCHER;
    return count;
}

static void send_status(const struct server *server,
                        struct connection *requester)
{
    const struct level *level = &server->host.game.level;
    struct game_status status = {.watcher_count =
                                     (uint8_t)count_watchers(server)};
    text_sanitize(status.title, sizeof status.title,
                  level->title ? level->title : "", true);
    FOR_EACH_CONNECTION (connection, server)
        if (connection->role == ROLE_PLAYER)
            memcpy(status.player_names[status.player_count++], connection->name,
                   PLAYER_NAME_SIZE);
    channel_queue_message(&requester->channel, MESSAGE_STATUS, &status,
                          sizeof status);
    connection_close(requester, nullptr);
}

static bool assign_player(struct server *server, struct connection *connection,
                          struct error *error)
{
    const struct game *game = &server->host.game;
    const unsigned edit_revision = game->edit_revision;
    if (!hosted_game_assign_player(&server->host, connection->name, error))
        return false;
    connection->player_index =
        world_find_player(&game->level.world, connection->name);
    if (game->edit_revision != edit_revision) {
        broadcast_invalidate_world(server);
        server->needs_save = true;
    }
    return true;
}

static void restart_game(struct server *server)
{
    struct error error;
    FOR_EACH_CONNECTION (connection, server)
        connection->has_restart_vote = false;
    if (!hosted_game_restart(&server->host, &error)) {
        broadcast_notice(server, "%s", error.message);
        return;
    }
    server->has_failed = server->is_tick_pending = false;
    server->needs_save = true;
    FOR_EACH_CONNECTION (connection, server)
        if (connection->role == ROLE_PLAYER &&
            !assign_player(server, connection, &error))
            connection_close(connection, error.message);
    broadcast_invalidate_world(server);
}

static bool admit_player(struct server *server, struct connection *joiner,
                         struct error *error)
{
    if (!assign_player(server, joiner, error))
        return false;
    struct error reason;
    error_set(&reason,
              "player '%s' has joined from another terminal; each client needs "
              "a distinct --name",
              joiner->name);
    FOR_EACH_CONNECTION (connection, server)
        if (connection->role == ROLE_PLAYER &&
            connection->player_index == joiner->player_index)
            connection_close(connection, reason.message);
    broadcast_notice(server, "%s joined.", joiner->name);
    joiner->role = ROLE_PLAYER;
    joiner->input.presence = PRESENCE_AWAY;
    return true;
}

static bool admit_watcher(struct server *server, struct connection *watcher,
                          struct error *error)
{
    if (count_watchers(server) == WATCHER_MAX)
        return error_set(
            error, "cannot add watcher '%s': the watcher count limit is %d",
            watcher->name, WATCHER_MAX);
    watcher->role = ROLE_WATCHER;
    return true;
}

static bool handle_handshake(struct server *server,
                             struct connection *connection,
                             struct chunk message, struct error *error)
{
    char version[REQUEST_MAX_SIZE + 2] = "";
    memcpy(version, message.body.next, message_get_size(message));
    const char *name = version + strlen(version) + 1;
    if (strcmp(version, PROTOCOL_VERSION) != 0)
        return error_set(
            error,
            "the server of game '%s' runs %s, but this client "
            "runs %s; the server exits when its last player disconnects",
            server->host.address.name, PROTOCOL_VERSION, version);
    if (message.kind == MESSAGE_QUERY) {
        send_status(server, connection);
        return true;
    }
    const char *directory = server->host.address.directory;
    bool is_new_name;
    if (!text_check_name("player", name, error) ||
        !share_claim_name(directory, name, connection->uid, &is_new_name,
                          error))
        return false;
    memcpy(connection->name, name, strlen(name));
    if (!(message.kind == MESSAGE_JOIN
              ? admit_player(server, connection, error)
              : admit_watcher(server, connection, error))) {
        if (is_new_name)
            share_release_name(directory, name);
        return false;
    }
    char *mind_names = encoder_format_mind_names(&server->host.game.registry);
    channel_queue_text(&connection->channel, MESSAGE_WELCOME, mind_names);
    free(mind_names);
    connection->needs_world = true;
    return true;
}

static bool handle_input(struct connection *connection, struct chunk message)
{
    struct player_input input;
    if (!message_read_struct(message, &input, sizeof input) ||
        input.presence == PRESENCE_ABSENT || input.presence >= PRESENCE_COUNT ||
        (input.flags | input.held_flags) & ~FLAGS_ALL)
        return false;
    connection->input = input;
    return true;
}

/* Returns false if `connection` has exceeded the rate limit for broadcast
 * lines. */
static bool consume_chat_quota(const struct server *server,
                               struct connection *connection)
{
    if (connection->chat_quota_time < server->now)
        connection->chat_quota_time = server->now;
    if (connection->chat_quota_time - server->now >
        (CHAT_BURST - 1) * CHAT_INTERVAL_US)
        return false;
    connection->chat_quota_time += CHAT_INTERVAL_US;
    return true;
}

static void handle_chat_request(struct server *server,
                                struct connection *connection,
                                struct chunk message)
{
    if (!consume_chat_quota(server, connection)) {
        connection_send_notice(server, connection,
                               "Not sent: the limit is one line a second.");
        return;
    }
    char text[CHAT_MAX_SIZE + 1];
    char line[PLAYER_NAME_SIZE + 2 + sizeof text];
    snprintf(line, sizeof line, "%s: %s", connection->name,
             message_read_text(message, text, sizeof text));
    broadcast_message(server, MESSAGE_CHAT, line, strlen(line));
}

static void handle_restart(struct server *server, struct connection *voter)
{
    voter->has_restart_vote = true;
    bool is_unanimous = true;
    FOR_EACH_CONNECTION (connection, server)
        is_unanimous &=
            connection->role != ROLE_PLAYER || connection->has_restart_vote;
    if (is_unanimous || game_is_over(&server->host.game))
        restart_game(server);
    else if (consume_chat_quota(server, voter))
        broadcast_notice(server, "%s votes to restart: press R to agree.",
                         voter->name);
}

static bool handle_message(struct server *server, struct connection *connection,
                           struct chunk message, struct error *error)
{
    const bool is_player = connection->role == ROLE_PLAYER;
    const bool is_handshake = connection->role == ROLE_HANDSHAKE;
    connection->last_message_time = server->now;
    if (is_handshake &&
        (message.kind == MESSAGE_JOIN || message.kind == MESSAGE_WATCH ||
         message.kind == MESSAGE_QUERY))
        return handle_handshake(server, connection, message, error);
    if (is_player && message.kind == MESSAGE_INPUT &&
        handle_input(connection, message))
        return true;
    if (!is_handshake && message.kind == MESSAGE_CHAT_REQUEST) {
        handle_chat_request(server, connection, message);
        return true;
    }
    if (is_player && message.kind == MESSAGE_NOTE) {
        message_read_text(message, connection->note, sizeof connection->note);
        return true;
    }
    if (is_player && message.kind == MESSAGE_RESTART) {
        handle_restart(server, connection);
        return true;
    }
    return error_set(error, "invalid message: kind 0x%02x, size %zu",
                     (unsigned)message.kind, message_get_size(message));
}

void requests_process(struct server *server, struct connection *connection)
{
    struct error error;
    bool ok = true;
    channel_receive(&connection->channel, READ_SIZE);
    while (ok && connection->role) {
        struct chunk message;
        ok = channel_read_message(&connection->channel, REQUEST_MAX_SIZE,
                                  &message) ||
             error_set(&error,
                       "invalid message header: expected a nonzero kind and a "
                       "body size of at most %d bytes",
                       REQUEST_MAX_SIZE);
        if (!message.kind)
            break;
        ok = handle_message(server, connection, message, &error);
    }
    if (ok && !connection->channel.has_ended)
        return;
    if (connection->role == ROLE_PLAYER)
        broadcast_notice(server, "%s left: the pilot takes over.",
                         connection->name);
    connection_close(connection, ok ? nullptr : error.message);
}
