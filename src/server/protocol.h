/* The messages between the server of a shared game and its clients.
 *
 * A message is framed like a recording chunk: a kind byte, the body size as a
 * varint, and the body. The server also sends the chunks of recording/format.h:
 * a world chunk, and then a delta for each tick.
 *
 * Every version must keep the framing, the version string at the start of the
 * first message, and MESSAGE_REFUSAL. */
#ifndef SERVER_PROTOCOL_H
#define SERVER_PROTOCOL_H

#include "base/clock.h"
#include "minds/registry.h"

#define PROTOCOL_VERSION PACKAGE_STRING ", protocol 1"

constexpr int WATCHER_MAX = 32;
constexpr int CHAT_MAX_SIZE = 120;    /* bytes */
constexpr int REQUEST_MAX_SIZE = 256; /* of a client's message body */

/* A player repeats MESSAGE_INPUT at this interval. */
constexpr int64_t PLAYER_HEARTBEAT_US = SECOND_US / 2;

enum message_kind : int {
    /* A client's first message: the version, a null byte, and a name. */
    MESSAGE_JOIN = 'j',
    MESSAGE_WATCH = 'v',
    MESSAGE_QUERY = 'q', /* no name; the reply is MESSAGE_STATUS */

    /* From a client. */
    MESSAGE_INPUT = 'i',        /* struct player_input */
    MESSAGE_CHAT_REQUEST = 's', /* text */
    MESSAGE_NOTE = 'm',         /* text: a bot's latest note */
    MESSAGE_RESTART = 'r',      /* empty: a vote, unless the game is over */

    /* From the server. */
    MESSAGE_REFUSAL = 'x', /* text; the connection then closes */
    MESSAGE_STATUS = 'u',  /* struct game_status; the connection then closes */
    MESSAGE_WELCOME = 'w', /* the mind names, as in a recording */
    MESSAGE_PLAYER_LIST = 'o', /* struct player_list */
    MESSAGE_FEEDBACK = 'f',    /* struct input_feedback; precedes its tick */
    MESSAGE_CHAT = 'c',        /* text, prefixed by the sender's name */
    MESSAGE_NOTICE = 'n'       /* text */
};

enum presence : int {
    PRESENCE_ABSENT,   /* not connected; the pilot plays */
    PRESENCE_AWAY,     /* paused or stalled; the pilot plays */
    PRESENCE_PILOT,    /* selected the pilot, and keeps time running */
    PRESENCE_KEYBOARD, /* playing */
    PRESENCE_COUNT
};

/* The following structs have only byte fields, and are sent without encoding.
 */

/* The server applies `flags` until the body has consumed them once, and
 * `held_flags` from then until `tap_sequence` changes. */
struct player_input {
    uint8_t presence, tap_sequence, flags, held_flags;
};

struct input_feedback {
    uint8_t is_ready;          /* the body reads the next tick's flags */
    uint8_t consumed_sequence; /* the last consumed tap_sequence */
};

struct player_list {
    uint8_t presences[PLAYER_MAX];          /* by player index */
    char notes[PLAYER_MAX][MIND_NOTE_SIZE]; /* by player index */
};

struct game_status {
    uint8_t player_count, watcher_count; /* of connected clients */
    char title[80];
    char player_names[PLAYER_MAX][PLAYER_NAME_SIZE];
};

#endif
