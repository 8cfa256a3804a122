#include "server/client.h"

#include "base/text.h"
#include "mapfile/source.h"

#include <string.h>

constexpr int READ_SIZE = 64 * 1024;
constexpr uint32_t MESSAGE_MAX_SIZE = (uint32_t)SOURCE_MAX_MIB << 20;

void client_send_handshake(struct channel *channel, enum message_kind kind,
                           const char *name)
{
    char body[REQUEST_MAX_SIZE];
    const int size = snprintf(body, sizeof body, "%s%c%.*s", PROTOCOL_VERSION,
                              '\0', 2 * PLAYER_NAME_SIZE, name);
    channel_queue_message(channel, kind, body, (size_t)size);
    channel_flush(channel);
}

void client_open(struct client *client, int descriptor, const char *name,
                 bool is_watcher)
{
    *client = (struct client){.is_watcher = is_watcher};
    snprintf(client->name, sizeof client->name, "%s", name);
    game_init(&client->replica);
    channel_open(&client->channel, descriptor);
    client_send_handshake(&client->channel,
                          is_watcher ? MESSAGE_WATCH : MESSAGE_JOIN, name);
}

void client_close(struct client *client)
{
    channel_close(&client->channel);
    game_free(&client->replica);
    decoder_free(&client->decoder);
    free(client->mind_names);
}

void client_exchange(struct client *client)
{
    channel_flush(&client->channel);
    channel_receive(&client->channel, READ_SIZE);
}

static bool read_welcome(struct client *client, struct chunk message)
{
    if (client->mind_names)
        return false;
    const size_t size = message_get_size(message) + 1;
    client->mind_names =
        message_read_text(message, alloc_zeroed(size, 1), size);
    return decoder_map_mind_names(&client->decoder, &client->replica.registry,
                                  client->mind_names);
}

static bool read_player_list(struct player_list *player_list,
                             struct chunk message)
{
    if (!message_read_struct(message, player_list, sizeof *player_list))
        return false;
    for (int i = 0; i < PLAYER_MAX; i++)
        text_sanitize_bytes(player_list->notes[i], MIND_NOTE_SIZE,
                            player_list->notes[i], MIND_NOTE_SIZE);
    return true;
}

static bool apply_chunk(struct client *client, struct chunk chunk)
{
    struct level *level = &client->replica.level;
    if (!client->mind_names ||
        !(is_world_chunk(chunk.kind) ||
          (client->has_world && is_delta_chunk(chunk.kind))) ||
        !decoder_apply_chunk(&client->decoder, level, chunk))
        return false;
    client->has_world = true;
    const int index =
        client->is_watcher ? 0 : world_find_player(&level->world, client->name);
    client->player_index = index < 0 ? 0 : index;
    return index >= 0;
}

/* Returns false if `message` is invalid. */
static bool apply_message(struct client *client, struct chunk message,
                          enum client_event *event)
{
    *event = CLIENT_UPDATE;
    switch (message.kind) {
    case MESSAGE_REFUSAL:
    case MESSAGE_CHAT:
    case MESSAGE_NOTICE:
        message_read_text(message, client->text.message,
                          sizeof client->text.message);
        *event = message.kind == MESSAGE_REFUSAL ? CLIENT_REFUSED
                 : message.kind == MESSAGE_CHAT  ? CLIENT_CHAT
                                                 : CLIENT_NOTICE;
        return true;
    case MESSAGE_WELCOME:
        return read_welcome(client, message);
    case MESSAGE_PLAYER_LIST:
        return read_player_list(&client->player_list, message);
    case MESSAGE_FEEDBACK:
        return message_read_struct(message, &client->feedback,
                                   sizeof client->feedback);
    default:
        if (message.kind != CHUNK_KEYFRAME)
            *event = is_tick_chunk(message.kind) ? CLIENT_TICK : CLIENT_WORLD;
        return apply_chunk(client, message);
    }
}

enum client_event client_process_message(struct client *client)
{
    struct chunk message;
    enum client_event event = CLIENT_IDLE;
    if (!channel_read_message(&client->channel, MESSAGE_MAX_SIZE, &message) ||
        (message.kind && !apply_message(client, message, &event))) {
        error_set(&client->text,
                  "invalid message from the server: kind 0x%02x, size %zu",
                  (unsigned)message.kind, message_get_size(message));
        return CLIENT_REFUSED;
    }
    if (message.kind || !client->channel.has_ended)
        return event;
    error_set(&client->text, "the server closed the connection of client '%s'",
              client->name);
    return CLIENT_DISCONNECTED;
}

static void send_message(struct client *client, enum message_kind kind,
                         const void *body, size_t size)
{
    channel_queue_message(&client->channel, kind, body, size);
    channel_flush(&client->channel);
}

void client_send_input(struct client *client, struct player_input input)
{
    send_message(client, MESSAGE_INPUT, &input, sizeof input);
}

void client_send_chat(struct client *client, const char *text)
{
    send_message(client, MESSAGE_CHAT_REQUEST, text,
                 strnlen(text, CHAT_MAX_SIZE));
}

void client_send_note(struct client *client, const char *text)
{
    send_message(client, MESSAGE_NOTE, text, strnlen(text, MIND_NOTE_SIZE));
}

void client_request_restart(struct client *client)
{
    send_message(client, MESSAGE_RESTART, nullptr, 0);
}
