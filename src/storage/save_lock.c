#include "storage/save_lock.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#if HAVE_SYS_INOTIFY_H && HAVE_SYS_VFS_H
#include <sys/inotify.h>
#include <sys/vfs.h>
#endif

/* An attempt fails only if another process acquires the lock concurrently. */
constexpr int MAX_ACQUIRE_ATTEMPTS = 3;

static char *format_lock_path(const char *save_path)
{
    const char *name = get_basename(save_path);
    return format_string("%.*s.%s.claim", (int)(name - save_path), save_path,
                         name);
}

static int open_lock_file(const char *path, int flags)
{
    return open(path, flags | O_WRONLY | O_NONBLOCK | O_CLOEXEC | O_NOFOLLOW,
                0600);
}

/* O_EXCL creation determines the owner. The POSIX lock only makes other
 * processes wait for its last save, so a file system without locks can still
 * save. */
static void refresh_lock(int descriptor)
{
    (void)lock_acquire(descriptor, 0);
}

/* Returns a descriptor that is readable once `path` is modified, or -1. NFS
 * gets none, because it does not report changes from other hosts. */
static int watch_lock_file([[maybe_unused]] const char *path)
{
#if HAVE_SYS_INOTIFY_H && HAVE_SYS_VFS_H
    constexpr int NFS_TYPE = 0x6969; /* see statfs(2) */
    struct statfs file_system;
    if (statfs(path, &file_system) != 0 || file_system.f_type == NFS_TYPE)
        return -1;
    const int descriptor = inotify_init1(IN_CLOEXEC);
    if (descriptor < 0 || inotify_add_watch(descriptor, path, IN_MODIFY) >= 0)
        return descriptor;
    close(descriptor);
#endif
    return -1;
}

bool lock_try_acquire(struct save_lock *lock, const char *save_path)
{
    char *path = format_lock_path(save_path);
    const int descriptor = open_lock_file(path, O_CREAT | O_EXCL);
    if (descriptor < 0) {
        free(path);
        return false;
    }
    refresh_lock(descriptor);
    *lock = (struct save_lock){.path = path,
                               .descriptor = descriptor,
                               .watch_descriptor = watch_lock_file(path)};
    return true;
}

/* An owner of version 1.0 reads a FIFO at `path` and holds no POSIX lock. It
 * removes the FIFO after its last save. */
static void wait_for_owner(const char *path, int descriptor)
{
    const int64_t deadline = clock_get_ms() + LOCK_TIMEOUT_MS;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode))
        while (is_file_open_as(path, descriptor) && clock_get_ms() < deadline)
            poll(nullptr, 0, LOCK_POLL_INTERVAL_MS);
    else
        (void)lock_acquire(descriptor, LOCK_TIMEOUT_MS);
}

/* Requests release, waits for the owner, and removes its lock file. */
static void evict_owner(const char *save_path)
{
    char *path = format_lock_path(save_path);
    const int descriptor = open_lock_file(path, 0);
    if (descriptor >= 0) {
        /* ftruncate() also succeeds on a full disk, but not on a FIFO. */
        if (write(descriptor, "?", 1) == 1 || ftruncate(descriptor, 1) == 0)
            wait_for_owner(path, descriptor);
        if (is_file_open_as(path, descriptor))
            unlink(path);
        close(descriptor);
    } else if (errno != ENOENT) { /* not a regular file, so not a lock */
        unlink(path);
    }
    free(path);
}

bool lock_force_acquire(struct save_lock *lock, const char *save_path)
{
    for (int attempt = 0; attempt < MAX_ACQUIRE_ATTEMPTS; attempt++) {
        evict_owner(save_path);
        if (lock_try_acquire(lock, save_path)) {
            remove_temporary_files(save_path);
            return true;
        }
    }
    return false;
}

bool lock_is_release_requested(const struct save_lock *lock)
{
    if (!lock->path)
        return false;
    refresh_lock(lock->descriptor); /* NFS then revalidates the cached size */
    struct stat status;
    return fstat(lock->descriptor, &status) == 0 && status.st_size > 0;
}

bool lock_is_held(const struct save_lock *lock)
{
    return lock->path && is_file_open_as(lock->path, lock->descriptor);
}

void lock_release(struct save_lock *lock)
{
    if (!lock->path)
        return;
    if (lock_is_held(lock))
        unlink(lock->path);
    close(lock->descriptor);
    if (lock->watch_descriptor >= 0)
        close(lock->watch_descriptor);
    free(lock->path);
    *lock = (struct save_lock){};
}
