/* Paths in the XDG state directory. */
#ifndef STORAGE_STATE_DIRECTORY_H
#define STORAGE_STATE_DIRECTORY_H

#include "base/error.h"

/* Returns the path of `name` in the state directory; the caller frees it. Sets
 * `error` and returns nullptr if neither XDG_STATE_HOME nor HOME is usable. */
[[nodiscard]] char *state_directory_get_path(const char *name,
                                             struct error *error);

/* Like state_directory_get_path(), and also creates the parent directories. */
[[nodiscard]] char *state_directory_prepare_path(const char *name,
                                                 struct error *error);

/* Returns true if `name` exists in the state directory. */
bool state_directory_has_file(const char *name);

#endif
