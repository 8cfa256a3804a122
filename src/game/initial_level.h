/* The state that a game outside the dungeon restarts from: the level as it was
 * loaded, plus a log of the sandbox edits. Edits made at any tick are replayed
 * onto it, so testing a level neither moves its start nor consumes its gems. */
#ifndef GAME_INITIAL_LEVEL_H
#define GAME_INITIAL_LEVEL_H

#include "game/command.h"
#include "level/level.h"
#include "level/settings.h"
#include "mapfile/source.h"

/* An edit, as completed by edit_apply(). */
struct logged_command {
    struct command command;
    unsigned revision;
};

struct initial_level {
    struct snapshot *base; /* nullptr: the game has no initial level */
    bool is_mid_game;      /* its tick is above 0 */
    /* A world file that supersedes `base` if it is valid, or empty. It is
     * parsed on demand, with `settings`. */
    struct source stored;
    const struct settings *settings;
    /* The first level.edit_count are in effect; a rewind undid the rest. */
    VECTOR(struct logged_command) edits;
    unsigned base_revision; /* 0 until a campaign changes level */
    unsigned last_revision;
    unsigned exported_revision; /* the last that the sandbox wrote to a file */
};

/* Makes a copy of `level` the initial level of `game`, and clears the log. */
void initial_level_set(struct game *game, const struct level *level);
void initial_level_free(struct initial_level *initial);

/* Call after initial_level_set(). Makes the world file at `path`, written by
 * the autosave, the initial level. No effect if it is unreadable, or absent, as
 * for a save of release 1.0. `settings` must outlive `game`. */
void initial_level_read_file(struct game *game, const char *path,
                             const struct settings *settings);

/* Makes the current level the initial one under a new revision, after a change
 * of level. `is_exported` is the result of initial_level_is_exported() before
 * that change. */
void initial_level_advance(struct game *game, bool is_exported);

/* Returns true if every edit in effect is in a world file. */
bool initial_level_is_exported(const struct game *game);

/* Appends `command`, discarding undone edits. No-op with no initial level. */
void initial_level_log_command(struct game *game,
                               const struct command *command);

/* Returns a number that identifies the base and the edits in effect. It is 0
 * for the level as it was opened, and is never reused. */
unsigned initial_level_get_revision(const struct game *game);

/* Returns the initial level with the edits in effect. It borrows the title and
 * notes of game->level, so release it with world_free() alone. */
struct level initial_level_build(const struct game *game);

#endif
