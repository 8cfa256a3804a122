#include "bot/supervisor.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

constexpr int EXIT_EXEC_FAILED = 127;

[[noreturn]] static void exec_command(const char *command)
{
    sigset_t empty_set;
    sigemptyset(&empty_set);
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_SETMASK, &empty_set, nullptr);
    execl("/bin/sh", "sh", "-c", command, nullptr);
    perror("/bin/sh");
    _exit(EXIT_EXEC_FAILED);
}

static void handle_sigchld(int)
{
}

/* Returns true when `bot_pid` exits, or false when the parent pipe, on stdin,
 * closes. */
static bool wait_for_bot_exit(pid_t bot_pid, int *status)
{
    sigset_t wait_mask;
    sigfillset(&wait_mask);
    sigdelset(&wait_mask, SIGCHLD);
    fd_set parent_pipe;
    do {
        for (pid_t exited_pid; (exited_pid = waitpid(-1, status, WNOHANG)) > 0;)
            if (exited_pid == bot_pid)
                return true;
        FD_ZERO(&parent_pipe);
        FD_SET(STDIN_FILENO, &parent_pipe);
    } while (pselect(1, &parent_pipe, nullptr, nullptr, nullptr, &wait_mask) <
             0);
    return false;
}

static bool kill_and_reap(pid_t pid, int *status)
{
    return pid > 0 && kill(pid, SIGKILL) == 0 && waitpid(pid, status, 0) == pid;
}

/* Kills the children listed in /proc, if available, and returns true if there
 * were any. Their children are reparented to this process, so call it until it
 * returns false. */
static bool kill_orphans(void)
{
    FILE *children = fopen("/proc/thread-self/children", "r");
    if (!children)
        return false;
    bool has_killed = false;
    for (char pid_text[16]; fscanf(children, "%15s", pid_text) == 1;)
        has_killed |=
            kill_and_reap((pid_t)strtol(pid_text, nullptr, 10), nullptr);
    fclose(children);
    return has_killed;
}

[[noreturn]] void
supervisor_run_command(const char *command,
                       const int streams[SUPERVISOR_STREAM_COUNT],
                       int parent_pipe, int status_pipe)
{
    /* Block all signals and start a new session, so that signals sent to the
     * game's process group or terminal have no effect here. */
    sigset_t full_set;
    sigfillset(&full_set);
    sigprocmask(SIG_SETMASK, &full_set, nullptr);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = handle_sigchld},
              nullptr);
    setsid();
#ifdef __linux__
    prctl(PR_SET_NAME, "bot-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1UL);
#endif

    for (int i = 0; i < SUPERVISOR_STREAM_COUNT; i++)
        dup2(streams[i], i);
    const pid_t bot_pid = fork();
    if (bot_pid == 0)
        exec_command(command);
    if (bot_pid < 0) {
        perror("fork");
        _exit(EXIT_EXEC_FAILED);
    }
    dup2(parent_pipe, STDIN_FILENO);
    dup2(status_pipe, STDOUT_FILENO);
    for (int descriptor = STDOUT_FILENO + 1; descriptor < FD_SETSIZE;
         descriptor++)
        close(descriptor);

    int status = 0;
    if (!wait_for_bot_exit(bot_pid, &status))
        kill_and_reap(bot_pid, &status);
    kill(-bot_pid, SIGKILL);
    while (kill_orphans())
        continue;
    _exit(write(STDOUT_FILENO, &status, sizeof status) < 0 ? EXIT_FAILURE
                                                           : EXIT_SUCCESS);
}
