/* Moves a game between the levels of its campaign, and writes them all. */
#ifndef GAME_CAMPAIGN_PLAY_H
#define GAME_CAMPAIGN_PLAY_H

#include "base/file.h"
#include "game/game.h"

/* The next two functions store the edited initial level in the campaign,
 * replace the level and the initial level, and call game_notify_changed(). On
 * failure, the level is unchanged. */

/* Requires level_has_successor(). Emits EVENT_LEVEL. */
[[nodiscard]] bool campaign_enter_next_level(struct game *game,
                                             struct error *error);

/* Starts at the first level, with no progress. */
[[nodiscard]] bool campaign_restart(struct game *game, struct error *error);

/* Writes the game's world file, with `level` in place of the current level.
 * Returns the size in bytes, for write_check_size(). */
size_t game_write(FILE *file, const struct game *game,
                  const struct level *level, bool has_checksum);

/* Commits `file`, a world file of `size` bytes, or aborts it if it could not be
 * read back. */
[[nodiscard]] bool commit_world_file(struct atomic_file *file, size_t size,
                                     struct error *error);

/* Like game_write(), atomically replacing the file at `path`. */
[[nodiscard]] bool game_write_to_path(const char *path, const struct game *game,
                                      const struct level *level,
                                      struct error *error);

#endif
