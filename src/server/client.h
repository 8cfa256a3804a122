/* A connection to a shared game, and the replica of its world. Nothing here
 * blocks, or needs a terminal; server/connect.h opens the connection. */
#ifndef SERVER_CLIENT_H
#define SERVER_CLIENT_H

#include "game/game.h"
#include "recording/decoder.h"
#include "server/channel.h"
#include "server/protocol.h"

enum client_event {
    CLIENT_IDLE,   /* no complete message is buffered */
    CLIENT_WORLD,  /* the level was replaced; no time has passed */
    CLIENT_TICK,   /* a tick was applied; see the world's events */
    CLIENT_CHAT,   /* see `text` */
    CLIENT_NOTICE, /* see `text` */
    CLIENT_UPDATE, /* any other field has changed */
    /* The connection has ended; `text` has the reason. */
    CLIENT_REFUSED,
    CLIENT_DISCONNECTED /* no MESSAGE_REFUSAL; a retry may succeed */
};

/* Must not be moved after client_open(). */
struct client {
    struct channel channel;
    char name[PLAYER_NAME_SIZE];
    bool is_watcher;
    /* Only its level and registry are used. Mind state and actor timers
     * are not replicated. */
    struct game replica;
    bool has_world;
    int player_index; /* of `name`; 0 for a watcher */
    struct player_list player_list;
    struct input_feedback feedback;
    struct error text; /* sanitized */
    struct decoder decoder;
    char *mind_names;
};

/* Takes ownership of the socket `descriptor`, and sends the first message. */
void client_open(struct client *client, int descriptor, const char *name,
                 bool is_watcher);
void client_close(struct client *client);

/* Sends the first message, which has PROTOCOL_VERSION and `name`. */
void client_send_handshake(struct channel *channel, enum message_kind kind,
                           const char *name);

/* Sends queued output, and reads a bounded amount of input. Call
 * client_process_message() until CLIENT_IDLE afterward. */
void client_exchange(struct client *client);

/* Applies the next buffered message, which may be malformed. */
[[nodiscard]] enum client_event client_process_message(struct client *client);

void client_send_input(struct client *client, struct player_input input);
void client_send_chat(struct client *client, const char *text);
void client_send_note(struct client *client, const char *text);
void client_request_restart(struct client *client);

#endif
