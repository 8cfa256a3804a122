/* Schedules and names the saves of an interactive game. */
#ifndef STORAGE_AUTOSAVE_H
#define STORAGE_AUTOSAVE_H

#include "game/game.h"
#include "storage/save_lock.h"
#include "storage/scores.h"

/* The autosave state of one game. Zero it, then call autosave_acquire() if the
 * game is loaded from a file, autosave_start(), autosave_update() periodically,
 * and autosave_flush() on exit. */
struct autosave {
    bool is_resumed; /* loaded from a save */
    /* A dungeon game, with no earlier save, score or tutorial win. */
    bool is_first_game;
    char *path;        /* nullptr until a save exists */
    char *name_prefix; /* for the file name of a new save */
    /* Set by the caller, for the score; nullptr selects the login name. */
    const char *user_name;
    struct save_lock lock;
    uint64_t checksum;           /* of the level as loaded or last saved */
    int32_t clean_tick;          /* when the level last matched `checksum` */
    unsigned clean_revision;     /* game.edit_revision at `clean_tick` */
    unsigned edit_revision;      /* of the initial level as it was last saved */
    int64_t next_save_ms;        /* on the monotonic clock */
    struct score_excerpt scores; /* no rows until this game is scored */
    bool is_finalized;           /* game over has been handled */
    bool is_lock_lost;           /* another process resumed the game */
};

enum autosave_status {
    AUTOSAVE_OK,
    AUTOSAVE_FAILED,   /* show the error and continue */
    AUTOSAVE_LOCK_LOST /* print the error and exit */
};

/* Call before reading `path`. If it is a save, acquires its lock, waiting up to
 * two seconds for another holder, and later saves go to it. Any other file is
 * never written. */
void autosave_acquire(struct autosave *autosave, const char *path);

/* Call after loading the level. `map` is the name or path from the command
 * line, "level-N" for a single dungeon level, or nullptr for the whole
 * dungeon. */
void autosave_start(struct autosave *autosave, const struct game *game,
                    const char *map);

/* Returns the path of the initial level file of `save_path`, which may not
 * exist. The caller frees it. */
char *autosave_get_initial_path(const char *save_path);

/* Returns true if `name_prefix` is the one derived from `map`. */
bool autosave_matches_map(const struct autosave *autosave, const char *map);

/* Returns a descriptor that becomes readable on a release request, or -1. It
 * may change at any autosave_update(). */
int autosave_get_poll_fd(const struct autosave *autosave);

/* Returns true if a lock is held without such a descriptor. If so, call
 * autosave_update() at least every SAVE_LOCK_POLL_INTERVAL_MS. */
bool autosave_needs_polling(const struct autosave *autosave);

/* Call once per event loop iteration, after input and ticks. Saves when due and
 * handles release requests. At game over, deletes the save and records the
 * score. */
[[nodiscard]] enum autosave_status autosave_update(struct autosave *autosave,
                                                   const struct game *game,
                                                   struct error *error);

/* Saves immediately. Call on every exit path and before suspending. Afterward
 * `path` is nullptr unless a resumable save exists. */
[[nodiscard]] enum autosave_status autosave_flush(struct autosave *autosave,
                                                  const struct game *game,
                                                  struct error *error);

/* Returns true if the current sandbox edits differ from those last saved. */
bool autosave_has_unsaved_edits(const struct autosave *autosave,
                                const struct game *game);

/* Returns true if the save is kept when `game` is over: it has edits, or the
 * progress of an unfinished campaign. */
bool autosave_outlives_game(const struct game *game);

/* Returns the delay before the next save, given the `duration_ms` of the last
 * one. */
int64_t autosave_compute_interval_ms(int64_t duration_ms);

/* Also releases the lock. */
void autosave_free(struct autosave *autosave);

#endif
