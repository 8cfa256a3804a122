/* A child process with non-blocking pipes to its standard streams. */
#ifndef BOT_SUBPROCESS_H
#define BOT_SUBPROCESS_H

#include "base/error.h"

#include <sys/types.h>

constexpr int STDERR_TAIL_SIZE = 600;

/* A closed descriptor is -1. */
struct subprocess {
    pid_t supervisor_pid;               /* 0 once reaped */
    int stdin_fd, stdout_fd, stderr_fd; /* the parent's ends */
    /* The read end of the stdin pipe, kept open so that writes never raise
     * SIGPIPE. */
    int child_stdin_fd;
    int parent_pipe; /* closing it makes the supervisor kill the process */
    int status_pipe; /* readable after the process exits */
    int exit_status; /* from waitpid(); valid after exit */
    char stderr_tail[STDERR_TAIL_SIZE]; /* NUL-terminated */
};

/* Runs `command` with sh. Call subprocess_stop() even after a failure. */
[[nodiscard]] bool subprocess_start(struct subprocess *process,
                                    const char *command, struct error *error);

/* Each returns the number of bytes transferred without blocking. */
size_t subprocess_write_stdin(const struct subprocess *process,
                              const char *bytes, size_t size);
size_t subprocess_read_stdout(struct subprocess *process, char *bytes,
                              size_t size);

/* Writes `bytes` while discarding the process's output. Returns early if the
 * process exits, or accepts nothing for `timeout_ms`. */
void subprocess_flush_stdin(struct subprocess *process, const char *bytes,
                            size_t size, int timeout_ms);

/* Appends pending stderr output to `stderr_tail`, discarding the oldest
 * bytes. */
void subprocess_drain_stderr(struct subprocess *process);

bool subprocess_has_exited(struct subprocess *process);
bool subprocess_has_unread_input(const struct subprocess *process);

/* Closes stdin, waits up to `grace_ms` for the process to exit while discarding
 * its output, then kills it and its descendants. */
void subprocess_stop(struct subprocess *process, int grace_ms);

#endif
