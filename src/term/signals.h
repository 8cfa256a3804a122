/* Signal handling while the terminal is open. Non-fatal signals only set a
 * flag. */
#ifndef TERM_SIGNALS_H
#define TERM_SIGNALS_H

#include <termios.h>

/* Data for restoring the terminal without curses, after a crash or exit(). */
struct terminal_restore_state {
    int fd;
    struct termios modes;
    char sequence[256]; /* written to standard output */
};

/* restore_state must remain valid until signals_restore_handlers(). */
void signals_install_handlers(
    const struct terminal_restore_state *restore_state);
void signals_restore_handlers(void);

/* Returns the termination signal received, or 0. */
int signals_get_exit_signal(void);

/* Returns true if a termination, stop or continue signal is unhandled. */
bool signals_are_pending(void);

/* Each returns and clears the flag set by SIGTSTP or SIGCONT, respectively. */
bool signals_consume_stop(void);
bool signals_consume_continue(void);

/* Performs the default action of SIGTSTP, and returns after SIGCONT. */
void signals_stop_process(void);

/* Call with true before terminal output and false after it. If a write is in
 * progress one second after a termination signal, all further output is
 * discarded. */
void signals_set_writing(bool is_writing);

#endif
