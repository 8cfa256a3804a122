/* The process's single terminal: frame output and key input. No other code
 * may write to it while it is open. */
#ifndef TERM_TERMINAL_H
#define TERM_TERMINAL_H

#include "base/clock.h"
#include "term/canvas.h"
#include "term/key_decoder.h"

#include <poll.h>

/* Starts curses on standard output. Keys are read from standard input or, if
 * that is not a terminal, from /dev/tty. */
[[nodiscard]] bool terminal_open(struct error *error);

/* Restores the terminal's original modes. */
void terminal_close(void);

/* Returns the termination signal received, or 0. terminal_close() restores its
 * original action, so raise() it after all output is written. */
int terminal_get_exit_signal(void);

/* Returns the cleared back buffer, resized to the window. */
struct canvas *terminal_begin_frame(void);

/* Returns true if flow control allows a frame and standard output is
 * writable. */
bool terminal_can_send_frame(void);

/* Sends the changed cells of the back buffer; writes nothing if none
 * changed. */
void terminal_present_frame(void);

void terminal_enable_mouse(bool is_enabled);

/* Restores the terminal and stops the process until SIGCONT. */
void terminal_suspend(void);

enum terminal_event {
    TERMINAL_EVENT_NONE, /* timeout, or an extra descriptor is ready */
    TERMINAL_EVENT_KEY,
    TERMINAL_EVENT_REDRAW,  /* resize, Ctrl-L or SIGCONT */
    TERMINAL_EVENT_STALLED, /* only if detect_stall is set */
    TERMINAL_EVENT_SUSPEND, /* call terminal_suspend() */
    TERMINAL_EVENT_EXIT     /* hangup or termination signal */
};

struct wait_request {
    int64_t deadline;
    bool detect_stall;
    const struct pollfd *extra_fds; /* also end the wait when ready */
    int extra_fd_count;
};

enum terminal_event terminal_wait_event(const struct wait_request *request,
                                        struct key_event *key);

#endif
