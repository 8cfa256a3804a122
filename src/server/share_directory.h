/* The directory of shared games. For a game NAME it holds NAME.socket,
 * NAME.lock, NAME.save and NAME.start; names/ holds the owner of each player
 * name. Other accounts may have write access to it. */
#ifndef SERVER_SHARE_DIRECTORY_H
#define SERVER_SHARE_DIRECTORY_H

#include "base/error.h"

#include <stdint.h>

#define SHARE_SOCKET_SUFFIX ".socket"
#define SHARE_LOCK_SUFFIX ".lock"
#define SHARE_SAVE_SUFFIX ".save"
#define SHARE_START_SUFFIX ".start"

struct game_address {
    const char *directory; /* from share_get_directory() */
    const char *name;      /* passes text_check_name() */
};

/* Returns the absolute path of `option`, which must be a directory that is not
 * sticky. If `option` is nullptr, returns the default directory, which may not
 * exist yet. Returns nullptr on error. The caller frees the result. */
[[nodiscard]] char *share_get_directory(const char *option,
                                        struct error *error);

/* Returns the path of a file of the game. The caller frees it. */
char *share_get_path(struct game_address address, const char *suffix);

/* Returns true if the game has a file with `suffix`. */
bool share_has_file(struct game_address address, const char *suffix);

/* Sets the process's umask so that new files inherit the permissions of
 * `directory`. */
void share_adopt_permissions(const char *directory);

/* Sets the group of `path` to that of `directory`, if that is permitted. */
void share_adopt_group(const char *directory, const char *path);

/* Makes `uid` the owner of `name`, and sets `is_new` if it had none. Fails if
 * the name belongs to another user. */
[[nodiscard]] bool share_claim_name(const char *directory, const char *name,
                                    int64_t uid, bool *is_new,
                                    struct error *error);

/* Reverts a share_claim_name() call that set `is_new`. */
void share_release_name(const char *directory, const char *name);

/* Creates `path`, a child of `directory`, with the same group. Call
 * share_adopt_permissions() first, as for share_claim_name(). */
[[nodiscard]] bool share_create_subdirectory(const char *directory,
                                             const char *path,
                                             struct error *error);

/* Removes the save of a game. Fails if its server does not exit within
 * LOCK_TIMEOUT_MS. */
[[nodiscard]] bool share_remove_save(struct game_address address,
                                     struct error *error);

#endif
