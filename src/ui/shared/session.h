/* A play session on the replica of a shared game. The server runs the ticks;
 * a pause condition assigns the pilot mind to the body instead. */
#ifndef UI_SHARED_SESSION_H
#define UI_SHARED_SESSION_H

#include "server/client.h"
#include "ui/play/session.h"

struct shared_session {
    struct play_session play; /* must be first: see ui_get_shared_session() */
    struct client *client;
    const char *game_name;
    bool is_pilot_selected;
    char chat_line[CHAT_MAX_SIZE + 1];

    struct player_input sent_input;
    int64_t sent_time;
    /* Identify the tap that has sent_input.tap_sequence. */
    unsigned tap_flags;
    int64_t tap_time;
};

static inline struct shared_session *ui_get_shared_session(struct ui *ui)
{
    return (struct shared_session *)ui;
}

static inline const struct shared_session *
ui_get_const_shared_session(const struct ui *ui)
{
    return (const struct shared_session *)ui;
}

/* Plays or watches until the user quits, which returns CLIENT_IDLE, or until
 * the event that ends the connection. The terminal must be open. `qualifiers`
 * follows `game_name` in the start message. */
enum client_event shared_session_run(struct client *client,
                                     const char *game_name,
                                     const char *qualifiers);

#endif
