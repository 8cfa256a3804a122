/* The state of a server, shared by the files that implement it. */
#ifndef SERVER_STATE_H
#define SERVER_STATE_H

#include "recording/encoder.h"
#include "server/channel.h"
#include "server/hosted_game.h"
#include "server/protocol.h"

/* The extra slots are for connections with an incomplete handshake. */
constexpr int CONNECTION_MAX = PLAYER_MAX + WATCHER_MAX + 16;

/* Maximum unsent bytes per client; a larger backlog is discarded. */
constexpr int BACKLOG_MAX_SIZE = 64 * 1024;

enum client_role { ROLE_NONE, ROLE_HANDSHAKE, ROLE_PLAYER, ROLE_WATCHER };

struct connection {
    enum client_role role; /* ROLE_NONE: the slot is free */
    struct channel channel;
    int64_t uid;
    char name[PLAYER_NAME_SIZE];
    int64_t last_message_time;
    int64_t chat_quota_time; /* time at which the chat rate limit resets */
    /* Deltas are suppressed; a world chunk is sent once the output has drained.
     */
    bool needs_world;
    int world_size; /* of its last world chunk; not counted as backlog */

    /* Only with ROLE_PLAYER. */
    int player_index;
    struct player_input input;
    struct input_feedback feedback, sent_feedback;
    bool has_restart_vote;
    char note[MIND_NOTE_SIZE]; /* sanitized */
};

/* Must not be moved after server_open(). Times are those of server_update(). */
struct server {
    struct hosted_game host;
    struct encoder encoder;

    struct connection connections[CONNECTION_MAX];
    int64_t now;
    int64_t next_tick_time;  /* NO_DEADLINE while time is stopped */
    bool is_tick_pending;    /* game_tick() returned TICK_PENDING */
    bool has_unsent_changes; /* a mind has changed since the last chunk */
    bool has_failed;         /* a tick failed; cleared by a restart */
    int64_t next_save_time;
    bool needs_save;
    struct player_list player_list; /* as last sent */
    int64_t next_player_list_time;
};

#define FOR_EACH_CONNECTION(connection, server)                                \
    for (typeof (&(server)->connections[0])(connection) =                      \
             (server)->connections;                                            \
         (connection) < (server)->connections + CONNECTION_MAX;                \
         (connection)++)

#endif
