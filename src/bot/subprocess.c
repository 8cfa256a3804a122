#include "bot/subprocess.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/pipe.h"
#include "bot/supervisor.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>

constexpr int PIPE_SIZE = 1 << 16;

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

bool subprocess_start(struct subprocess *process, const char *command,
                      struct error *error)
{
    int child_stdout = -1;
    int child_stderr = -1;
    int parent_pipe = -1;
    int status_pipe = -1;
    *process = (struct subprocess){.stdin_fd = -1,
                                   .stdout_fd = -1,
                                   .stderr_fd = -1,
                                   .child_stdin_fd = -1,
                                   .parent_pipe = -1,
                                   .status_pipe = -1};
    const bool is_started =
        pipe_open(&process->child_stdin_fd, &process->stdin_fd) &&
        pipe_open(&process->stdout_fd, &child_stdout) &&
        pipe_open(&process->stderr_fd, &child_stderr) &&
        pipe_open(&parent_pipe, &process->parent_pipe) &&
        pipe_open(&process->status_pipe, &status_pipe) &&
        fcntl(process->stdin_fd, F_SETFL, O_NONBLOCK) == 0 &&
        fcntl(process->stdout_fd, F_SETFL, O_NONBLOCK) == 0 &&
        fcntl(process->stderr_fd, F_SETFL, O_NONBLOCK) == 0 &&
        (process->supervisor_pid = fork()) >= 0;
    if (is_started && process->supervisor_pid == 0)
        supervisor_run_command(
            command,
            (int[]){process->child_stdin_fd, child_stdout, child_stderr},
            parent_pipe, status_pipe);
    if (!is_started)
        error_set(error, "cannot start command \"%.100s\": %s", command,
                  strerror(errno));
    close_descriptor(&child_stdout);
    close_descriptor(&child_stderr);
    close_descriptor(&parent_pipe);
    close_descriptor(&status_pipe);
    return is_started;
}

size_t subprocess_write_stdin(const struct subprocess *process,
                              const char *bytes, size_t size)
{
    const ssize_t written_size = write(process->stdin_fd, bytes, size);
    return written_size > 0 ? (size_t)written_size : 0;
}

static size_t read_available(int *descriptor, char *bytes, size_t size)
{
    const ssize_t read_size =
        *descriptor < 0 ? 0 : read(*descriptor, bytes, size);
    if (read_size == 0)
        close_descriptor(descriptor);
    return read_size > 0 ? (size_t)read_size : 0;
}

size_t subprocess_read_stdout(struct subprocess *process, char *bytes,
                              size_t size)
{
    return read_available(&process->stdout_fd, bytes, size);
}

void subprocess_drain_stderr(struct subprocess *process)
{
    char bytes[STDERR_TAIL_SIZE + PIPE_SIZE];
    char *new_bytes = stpcpy(bytes, process->stderr_tail);
    char *end =
        new_bytes + read_available(&process->stderr_fd, new_bytes, PIPE_SIZE);
    for (; new_bytes < end; new_bytes++)
        if (*new_bytes == '\0')
            *new_bytes = '?';
    *end = '\0';
    const char *start =
        end - bytes < STDERR_TAIL_SIZE ? bytes : end - (STDERR_TAIL_SIZE - 1);
    memcpy(process->stderr_tail, start, (size_t)(end - start) + 1);
}

bool subprocess_has_exited(struct subprocess *process)
{
    int status = 0;
    if (process->supervisor_pid > 0 &&
        waitpid(process->supervisor_pid, &status, WNOHANG)) {
        process->supervisor_pid = 0;
        /* If the pipe is empty, the supervisor's own status is reported. */
        read_available(&process->status_pipe, (char *)&status, sizeof status);
        process->exit_status = status;
    }
    return process->supervisor_pid <= 0;
}

bool subprocess_has_unread_input(const struct subprocess *process)
{
    struct pollfd child_stdin = {.fd = process->child_stdin_fd,
                                 .events = POLLIN};
    return poll(&child_stdin, 1, 0) > 0;
}

/* Waits for output, for the exit, or for `stdin_fd`, which may be -1, to accept
 * input. Drains stdout and stderr, so that the process never blocks. Returns
 * false once the process has exited or `deadline_ms` has passed. */
static bool discard_output(struct subprocess *process, int stdin_fd,
                           int64_t deadline_ms)
{
    const int64_t remaining_ms = deadline_ms - clock_get_ms();
    struct pollfd fds[] = {{.fd = process->status_pipe, .events = POLLIN},
                           {.fd = process->stdout_fd, .events = POLLIN},
                           {.fd = process->stderr_fd, .events = POLLIN},
                           {.fd = stdin_fd, .events = POLLOUT}};
    if (process->supervisor_pid <= 0 || remaining_ms <= 0)
        return false;
    poll(fds, COUNT_OF(fds), (int)remaining_ms);
    if (fds[0].revents)
        return false;
    char discarded[PIPE_SIZE];
    subprocess_read_stdout(process, discarded, sizeof discarded);
    subprocess_drain_stderr(process);
    return true;
}

void subprocess_flush_stdin(struct subprocess *process, const char *bytes,
                            size_t size, int timeout_ms)
{
    int64_t deadline_ms = clock_get_ms() + timeout_ms;
    while (size && discard_output(process, process->stdin_fd, deadline_ms)) {
        const size_t written_size =
            subprocess_write_stdin(process, bytes, size);
        bytes += written_size;
        size -= written_size;
        if (written_size)
            deadline_ms = clock_get_ms() + timeout_ms;
    }
}

void subprocess_stop(struct subprocess *process, int grace_ms)
{
    close_descriptor(&process->stdin_fd);
    close_descriptor(&process->child_stdin_fd);
    subprocess_drain_stderr(process);
    const int64_t deadline_ms = clock_get_ms() + grace_ms;
    while (discard_output(process, -1, deadline_ms))
        continue;
    close_descriptor(&process->parent_pipe);
    while (process->supervisor_pid > 0 &&
           waitpid(process->supervisor_pid, nullptr, 0) < 0 && errno == EINTR)
        continue;
    process->supervisor_pid = 0;
    close_descriptor(&process->stdout_fd);
    close_descriptor(&process->stderr_fd);
    close_descriptor(&process->status_pipe);
}
