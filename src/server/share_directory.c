#include "server/share_directory.h"

#include "base/file.h"
#include "base/lock.h"
#include "storage/state_directory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int UID_TEXT_SIZE = 24;

char *share_get_directory(const char *option, struct error *error)
{
    if (!option)
        return state_directory_get_path("shared", error);
    /* The "/." makes realpath() reject a file that is not a directory. */
    char *path = format_string("%s%s", option, *option ? "/." : "");
    char *directory = realpath(path, nullptr);
    if (!directory)
        error_set(error, "--share-dir %s: %s", option, strerror(errno));
    free(path);
    struct stat status;
    if (directory && stat(directory, &status) == 0 &&
        status.st_mode & S_ISVTX) {
        error_set(error,
                  "--share-dir %s: the directory is sticky, so one account "
                  "could not replace the save of another; use a subdirectory",
                  option);
        free(directory);
        return nullptr;
    }
    return directory;
}

char *share_get_path(struct game_address address, const char *suffix)
{
    return format_string("%s/%s%s", address.directory, address.name, suffix);
}

bool share_has_file(struct game_address address, const char *suffix)
{
    char *path = share_get_path(address, suffix);
    const bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

void share_adopt_permissions(const char *directory)
{
    struct stat status;
    umask(stat(directory, &status) == 0 ? ~status.st_mode & 077 : 077);
}

void share_adopt_group(const char *directory, const char *path)
{
    struct stat status;
    [[maybe_unused]] const bool is_changed =
        stat(directory, &status) == 0 &&
        lchown(path, (uid_t)-1, status.st_gid) == 0;
}

bool share_create_subdirectory(const char *directory, const char *path,
                               struct error *error)
{
    struct stat status;
    if (!create_parent_directories(path, error))
        return false;
    if (mkdir(path, 0777) == 0)
        share_adopt_group(directory, path);
    else if (errno != EEXIST)
        return error_set(error, "cannot create directory %s: %s", path,
                         strerror(errno));
    return (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           error_set(error, "cannot use %s: not a directory", path);
}

bool share_remove_save(struct game_address address, struct error *error)
{
    char *lock_path = share_get_path(address, SHARE_LOCK_SUFFIX);
    char *save_path = share_get_path(address, SHARE_SAVE_SUFFIX);
    const int descriptor = open(lock_path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    const bool ok =
        descriptor >= 0 && !lock_acquire(descriptor, LOCK_TIMEOUT_MS)
            ? error_set(error,
                        "game '%s' is open in another terminal: %s is locked",
                        address.name, lock_path)
            : unlink(save_path) == 0 || errno == ENOENT ||
                  error_set(error, "cannot remove %s: %s", save_path,
                            strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    free(save_path);
    free(lock_path);
    return ok;
}

/* An owner is stored as the target of a symbolic link, which is created with
 * its content in one atomic step. */
static char *get_owner_path(const char *directory, const char *name)
{
    return format_string("%s/names/%s", directory, name);
}

bool share_claim_name(const char *directory, const char *name, int64_t uid,
                      bool *is_new, struct error *error)
{
    char *names_path = format_string("%s/names", directory);
    if (mkdir(names_path, S_ISVTX | 0777) == 0)
        share_adopt_group(directory, names_path);
    free(names_path);
    char *path = get_owner_path(directory, name);
    char claimant[UID_TEXT_SIZE], owner[UID_TEXT_SIZE] = "";
    snprintf(claimant, sizeof claimant, "%" PRId64, uid);
    *is_new = symlink(claimant, path) == 0;
    bool ok = *is_new;
    if (!ok && (errno != EEXIST || readlink(path, owner, sizeof owner - 1) < 0))
        error_set(error, "cannot create %s: %s", path, strerror(errno));
    else if (!ok)
        ok = strcmp(owner, claimant) == 0 ||
             error_set(error,
                       "player name '%s' belongs to uid %s; choose another "
                       "with --name",
                       name, owner);
    free(path);
    return ok;
}

void share_release_name(const char *directory, const char *name)
{
    char *path = get_owner_path(directory, name);
    unlink(path);
    free(path);
}
