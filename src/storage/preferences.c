#include "storage/preferences.h"

#include "base/file.h"
#include "storage/state_directory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool preferences_get_flag(const char *name)
{
    return state_directory_has_file(name);
}

bool preferences_set_flag(const char *name, bool value, struct error *error)
{
    if (value == preferences_get_flag(name))
        return true;
    char *path = state_directory_prepare_path(name, error);
    if (!path)
        return false;
    struct atomic_file file;
    const bool ok =
        value ? atomic_file_open(&file, path, error) &&
                    atomic_file_commit(&file, error)
              : unlink(path) == 0 || error_set(error, "cannot remove %s: %s",
                                               path, strerror(errno));
    free(path);
    return ok;
}
