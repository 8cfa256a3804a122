/* Writes a sandbox level to a world file. */
#ifndef STORAGE_EXPORT_H
#define STORAGE_EXPORT_H

#include "game/game.h"

enum export_state {
    EXPORT_INITIAL, /* the initial level with the edits in effect */
    EXPORT_PLAYABLE /* the current state, unless the game is over, or is edited
                       and has a goal */
};

/* Atomically writes a world file that is marked as handmade. */
[[nodiscard]] bool export_level(const struct game *game,
                                enum export_state state, const char *path,
                                struct error *error);

/* Fallback for an unwritable state directory. Writes the initial level to a new
 * file in the working directory, or else in $TMPDIR or /tmp. Returns its path,
 * which the caller frees, or nullptr if every attempt failed. */
[[nodiscard]] char *export_to_fallback_file(const struct game *game,
                                            const char *name_prefix,
                                            struct error *error);

#endif
