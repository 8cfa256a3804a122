/* The inputs and the result of a play session. */
#ifndef UI_PLAY_OPTIONS_H
#define UI_PLAY_OPTIONS_H

#include "base/error.h"

struct autosave;

struct session_options {
    struct autosave *autosave; /* started by the caller, flushed on exit */
    int handover_mind;         /* index of the mind that Tab gives the player */
    bool is_turn_based; /* --turns; if false, the stored preference applies */
    bool started_from_save;    /* a restart reloads a file saved during play */
    const char *map_name;      /* displayed if the level has no title */
    const char *write_path;    /* --write, or nullptr */
    bool writes_in_place;      /* write_path is the map being played */
    const char *start_message; /* initial log message, or "" */
};

/* What the launcher does after a session. */
enum next_action {
    NEXT_QUIT,
    NEXT_RESTART,  /* a new game with the same options */
    NEXT_HARDER,   /* likewise, at the next difficulty */
    NEXT_TUTORIAL, /* the built-in tutorial */
    NEXT_DUNGEON   /* the dungeon, as with no arguments */
};

struct session_result {
    enum next_action next_action;
    /* The sandbox has written write_path, so the launcher must not. */
    bool has_written_file;
    /* Printed after terminal_close(). */
    char exit_message[sizeof(struct error)];
};

#endif
