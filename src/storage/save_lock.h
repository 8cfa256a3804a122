/* Write ownership of a save. Each save in use has an empty lock file in the
 * same directory, on which the owner holds a POSIX lock. Another process
 * requests release by extending that file, which the owner watches. */
#ifndef STORAGE_SAVE_LOCK_H
#define STORAGE_SAVE_LOCK_H

/* A zeroed lock is not held. */
struct save_lock {
    char *path; /* of the lock file, or nullptr */
    int descriptor;
    int watch_descriptor; /* readable after a request, or -1 */
};

/* With no `watch_descriptor`, call lock_is_release_requested() at least this
 * often. */
constexpr int SAVE_LOCK_POLL_INTERVAL_MS = 250;

/* Locks `save_path`. Fails with errno EEXIST if its lock file exists. */
[[nodiscard]] bool lock_try_acquire(struct save_lock *lock,
                                    const char *save_path);

/* Requests release of the lock on `save_path`, waits up to LOCK_TIMEOUT_MS,
 * then acquires it unconditionally; the previous holder can no longer commit a
 * write. Returns false if the lock file cannot be created. */
[[nodiscard]] bool lock_force_acquire(struct save_lock *lock,
                                      const char *save_path);

/* Returns true if another process has requested release. */
bool lock_is_release_requested(const struct save_lock *lock);

/* Returns true if this process may write the save. Call it between
 * atomic_file_open() and atomic_file_commit(), because lock_force_acquire()
 * deletes existing temporary files. */
bool lock_is_held(const struct save_lock *lock);

void lock_release(struct save_lock *lock);

#endif
