#include "server/broadcast.h"

#include "base/text.h"

#include <string.h>

static bool is_client(const struct connection *connection)
{
    return connection->role == ROLE_PLAYER || connection->role == ROLE_WATCHER;
}

/* Returns true if more output may be queued for `connection`. Discards a
 * backlog above BACKLOG_MAX_SIZE. */
static bool limit_backlog(const struct server *server,
                          struct connection *connection)
{
    if (!is_client(connection))
        return false;
    if (channel_get_unsent_size(&connection->channel) <=
        BACKLOG_MAX_SIZE + connection->world_size)
        return true;
    channel_drop_backlog(&connection->channel);
    /* Keeps the output from counting as drained until the client reads. */
    channel_queue_message(&connection->channel, MESSAGE_PLAYER_LIST,
                          &server->player_list, sizeof server->player_list);
    connection->needs_world = true;
    return false;
}

void connection_send_notice(const struct server *server,
                            struct connection *connection, const char *text)
{
    if (limit_backlog(server, connection))
        channel_queue_text(&connection->channel, MESSAGE_NOTICE, text);
}

void broadcast_message(struct server *server, enum message_kind kind,
                       const void *body, size_t size)
{
    FOR_EACH_CONNECTION (connection, server)
        if (limit_backlog(server, connection))
            channel_queue_message(&connection->channel, kind, body, size);
}

void broadcast_notice(struct server *server, const char *format, ...)
{
    struct error text;
    FORMAT_INTO(text.message, format);
    broadcast_message(server, MESSAGE_NOTICE, text.message,
                      strlen(text.message));
}

static void queue_feedback(const struct server *server,
                           struct connection *connection, bool is_forced)
{
    if (connection->role != ROLE_PLAYER)
        return;
    const struct world *world = &server->host.game.level.world;
    const struct actor *body =
        player_get_body(world, &world->players[connection->player_index]);
    struct input_feedback *feedback = &connection->feedback;
    feedback->is_ready = body && actor_accepts_input(world, body);
    if (is_forced ||
        memcmp(feedback, &connection->sent_feedback, sizeof *feedback) != 0)
        channel_queue_message(&connection->channel, MESSAGE_FEEDBACK, feedback,
                              sizeof *feedback);
    connection->sent_feedback = *feedback;
}

void broadcast_tick(struct server *server)
{
    encoder_encode_tick(&server->encoder);
    FOR_EACH_CONNECTION (connection, server) {
        if (connection->needs_world || !limit_backlog(server, connection))
            continue;
        queue_feedback(server, connection, false);
        byte_vector_append(&connection->channel.output,
                           server->encoder.output.items,
                           (size_t)server->encoder.output.count);
    }
    server->encoder.output.count = 0;
    server->has_unsent_changes = false;
}

/* Leaves a world chunk in the encoder's output. Later deltas are relative to
 * it, which is also valid for synchronized clients. */
static void encode_world(struct server *server)
{
    encoder_invalidate_level(&server->encoder);
    encoder_synchronize_level(&server->encoder);
    server->has_unsent_changes = false;
}

void broadcast_invalidate_world(struct server *server)
{
    FOR_EACH_CONNECTION (connection, server)
        connection->needs_world = is_client(connection);
    encode_world(server);
    server->encoder.output.count = 0;
}

static bool can_send_world(const struct connection *connection)
{
    return connection->needs_world &&
           !channel_get_unsent_size(&connection->channel);
}

void broadcast_flush(struct server *server)
{
    bool is_world_needed = false;
    FOR_EACH_CONNECTION (connection, server) {
        if (connection->role)
            channel_flush(&connection->channel);
        is_world_needed |= can_send_world(connection);
    }
    if (!is_world_needed)
        return;
    if (server->has_unsent_changes)
        broadcast_invalidate_world(server);
    encode_world(server);
    FOR_EACH_CONNECTION (connection, server) {
        if (!can_send_world(connection))
            continue;
        connection->needs_world = false;
        connection->world_size = server->encoder.output.count;
        channel_queue_message(&connection->channel, MESSAGE_PLAYER_LIST,
                              &server->player_list, sizeof server->player_list);
        queue_feedback(server, connection, true);
        byte_vector_append(&connection->channel.output,
                           server->encoder.output.items,
                           (size_t)server->encoder.output.count);
        channel_flush(&connection->channel);
    }
    server->encoder.output.count = 0;
}

void connection_close(struct connection *connection, const char *reason)
{
    if (reason) {
        channel_drop_backlog(&connection->channel);
        channel_queue_text(&connection->channel, MESSAGE_REFUSAL, reason);
    }
    channel_flush(&connection->channel);
    channel_close(&connection->channel);
    *connection = (struct connection){};
}
