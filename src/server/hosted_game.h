/* The game that a server owns: its files, player slots and restart logic. */
#ifndef SERVER_HOSTED_GAME_H
#define SERVER_HOSTED_GAME_H

#include "game/setup.h"
#include "server/share_directory.h"

struct hosted_game {
    struct game game;
    struct game_address address;
    const char *score_directory; /* see storage/scores.h */

    bool is_scored; /* the current game is over, and has been recorded */
    /* The world file that a restart loads; empty in the dungeon. */
    struct source start;
    bool is_start_saved;
};

/* Loads the save at `address` or, if there is none, the map of `config`. Writes
 * no file. Call hosted_game_free() even after a failure. */
[[nodiscard]] bool hosted_game_open(struct hosted_game *host,
                                    struct game_address address,
                                    const struct game_config *config,
                                    struct error *error);
void hosted_game_free(struct hosted_game *host);

/* Stores the current state in `host->start`. Call after EVENT_LEVEL. */
void hosted_game_capture_start(struct hosted_game *host);

/* Writes the save, or removes it if the game has ended. */
[[nodiscard]] bool hosted_game_save(struct hosted_game *host,
                                    struct error *error);

/* Appends the scores once, when a dungeon that began at depth 1 is over. */
[[nodiscard]] bool hosted_game_record_scores(struct hosted_game *host,
                                             struct error *error);

/* Ensures that the world has a player called `name`, who is not a rival. */
[[nodiscard]] bool hosted_game_assign_player(struct hosted_game *host,
                                             const char *name,
                                             struct error *error);

/* Restarts the level, or begins a new game. The caller must reassign the player
 * slots. */
[[nodiscard]] bool hosted_game_restart(struct hosted_game *host,
                                       struct error *error);

#endif
