/* POSIX advisory locks on whole files. */
#ifndef BASE_LOCK_H
#define BASE_LOCK_H

/* A stopped process can hold a lock indefinitely, so no caller waits longer. */
constexpr int LOCK_TIMEOUT_MS = 2000;
constexpr int LOCK_POLL_INTERVAL_MS = 10;

/* Locks the file that `descriptor` has open for writing, and retries for up to
 * `timeout_ms` while another process holds the lock. Returns false after the
 * timeout, or at once if the file system has no locks. Closing any descriptor
 * of the file releases the lock. */
[[nodiscard]] bool lock_acquire(int descriptor, int timeout_ms);

#endif
