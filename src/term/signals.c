#include "term/signals.h"

#include "base/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Time allowed for pending status replies, before tcflush() discards them. */
constexpr int REPLY_TIMEOUT_MS = 50;

static void handle_termination(int signal_number);
static void handle_stop(int signal_number);
static void handle_continue(int signal_number);
static void handle_alarm(int signal_number);
static void handle_crash(int signal_number);

static struct signal_handler {
    int signal_number;
    void (*function)(int signal_number);
    struct sigaction previous_action;
} handlers[] = {
    {.signal_number = SIGHUP, .function = handle_termination},
    {.signal_number = SIGINT, .function = handle_termination},
    {.signal_number = SIGQUIT, .function = handle_termination},
    {.signal_number = SIGTERM, .function = handle_termination},
    {.signal_number = SIGXCPU, .function = handle_termination},
    {.signal_number = SIGUSR1, .function = handle_termination},
    {.signal_number = SIGUSR2, .function = handle_termination},
    {.signal_number = SIGTSTP, .function = handle_stop},
    {.signal_number = SIGCONT, .function = handle_continue},
    {.signal_number = SIGALRM, .function = handle_alarm},
    {.signal_number = SIGABRT, .function = handle_crash},
    {.signal_number = SIGBUS, .function = handle_crash},
    {.signal_number = SIGFPE, .function = handle_crash},
    {.signal_number = SIGILL, .function = handle_crash},
    {.signal_number = SIGSEGV, .function = handle_crash},
    {.signal_number = SIGTRAP, .function = handle_crash},
};

/* nullptr while handlers are not installed. */
static const struct terminal_restore_state *active_restore_state;
static volatile sig_atomic_t exit_signal, is_stop_pending, is_continue_pending,
    is_write_in_progress;

static void restore_terminal(void)
{
    if (!active_restore_state)
        return;
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 0) > 0 &&
        write(STDOUT_FILENO, active_restore_state->sequence,
              strlen(active_restore_state->sequence)) > 0)
        poll(nullptr, 0, REPLY_TIMEOUT_MS);
    tcsetattr(active_restore_state->fd, TCSANOW, &active_restore_state->modes);
    tcflush(active_restore_state->fd, TCIFLUSH);
}

static void handle_termination(int signal_number)
{
    exit_signal = signal_number;
    alarm(1);
}

static void handle_stop(int)
{
    is_stop_pending = true;
}

static void handle_continue(int)
{
    is_continue_pending = true;
}

static void handle_alarm(int)
{
    const int saved_errno = errno;
    if (is_write_in_progress && exit_signal) {
        const int null_fd = open("/dev/null", O_WRONLY);
        if (null_fd >= 0) {
            dup2(null_fd, STDOUT_FILENO);
            if (isatty(STDERR_FILENO))
                dup2(null_fd, STDERR_FILENO);
            close(null_fd);
        }
    } else if (exit_signal) {
        alarm(1);
    }
    errno = saved_errno;
}

static void handle_crash(int signal_number)
{
    restore_terminal();
    signals_restore_handlers();
    raise(signal_number);
}

void signals_install_handlers(
    const struct terminal_restore_state *restore_state)
{
    /* An alternate stack lets the handlers run after a stack overflow. */
    static char alternate_stack[1 << 16];
    static bool is_initialized;
    if (!is_initialized) {
        is_initialized = true;
        sigaltstack(&(stack_t){.ss_sp = alternate_stack,
                               .ss_size = sizeof alternate_stack},
                    nullptr);
        atexit(restore_terminal);
    }
    active_restore_state = restore_state;
    for (int i = 0; i < COUNT_OF(handlers); i++) {
        struct sigaction action = {.sa_handler = handlers[i].function,
                                   .sa_flags = SA_RESTART | SA_ONSTACK};
        sigemptyset(&action.sa_mask);
        sigaction(handlers[i].signal_number, &action,
                  &handlers[i].previous_action);
    }
}

void signals_restore_handlers(void)
{
    active_restore_state = nullptr;
    alarm(0);
    for (int i = 0; i < COUNT_OF(handlers); i++)
        sigaction(handlers[i].signal_number, &handlers[i].previous_action,
                  nullptr);
}

int signals_get_exit_signal(void)
{
    return (int)exit_signal;
}

bool signals_are_pending(void)
{
    return exit_signal || is_stop_pending || is_continue_pending;
}

static bool consume_flag(volatile sig_atomic_t *flag)
{
    if (!*flag)
        return false;
    *flag = false;
    return true;
}

bool signals_consume_stop(void)
{
    return consume_flag(&is_stop_pending);
}

bool signals_consume_continue(void)
{
    return consume_flag(&is_continue_pending);
}

void signals_stop_process(void)
{
    struct sigaction installed_action;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL},
              &installed_action);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &installed_action, nullptr);
    is_continue_pending = false;
}

void signals_set_writing(bool is_writing)
{
    is_write_in_progress = is_writing;
}
