#include "storage/state_directory.h"

#include "base/file.h"

#include <stdlib.h>
#include <unistd.h>

char *state_directory_get_path(const char *name, struct error *error)
{
    const char *state_home = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    /* The XDG specification requires an absolute path. */
    if (state_home && state_home[0] == '/')
        return format_string("%s/bodyhop/%s", state_home, name);
    if (home && home[0])
        return format_string("%s/.local/state/bodyhop/%s", home, name);
    error_set(error, "cannot locate the state directory: XDG_STATE_HOME is not "
                     "an absolute path and HOME is unset or empty");
    return nullptr;
}

char *state_directory_prepare_path(const char *name, struct error *error)
{
    char *path = state_directory_get_path(name, error);
    if (path && !create_parent_directories(path, error)) {
        free(path);
        return nullptr;
    }
    return path;
}

bool state_directory_has_file(const char *name)
{
    struct error ignored;
    char *path = state_directory_get_path(name, &ignored);
    const bool exists = path && access(path, F_OK) == 0;
    free(path);
    return exists;
}
