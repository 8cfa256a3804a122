/* Listing and naming of the files in the saves directory. */
#ifndef STORAGE_SAVES_H
#define STORAGE_SAVES_H

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

#define SAVES_DIRECTORY "saves/"
#define SAVES_SUFFIX ".save"
#define SAVES_DUNGEON_PREFIX "dungeon"

/* Returns the path of the most recently modified save whose name starts with
 * `name_prefix`, or nullptr. The caller frees it. */
char *saves_find_latest(const char *name_prefix);

/* Returns the name prefix of the daily dungeon of `seed`. The caller frees it.
 */
char *saves_make_daily_prefix(uint64_t seed);

/* Prints each save's modification time and path on an indented line, newest
 * first. */
void saves_print_list(FILE *output);

/* If `path` resolves to a save, returns that save's path in the saves
 * directory, which the caller frees; otherwise nullptr. */
char *saves_resolve_path(const char *path);

/* Returns an unused path, worlds/PREFIX-N.world in the state directory, or
 * nullptr on error. The caller frees it. */
[[nodiscard]] char *saves_make_world_path(const char *name_prefix,
                                          struct error *error);

bool saves_is_dungeon(const char *path);

#endif
