/* A separate file, because <term.h> defines many common words as macros. */
#include "term/terminfo.h"

#include "base/alloc.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

char *terminfo_select_name(struct error *error)
{
    char *const names[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (int i = 0, status; i < COUNT_OF(names); i++) {
        if (!names[i] || !*names[i] ||
            setupterm(names[i], STDOUT_FILENO, &status) == ERR)
            continue;
        const bool can_move_cursor = cursor_address;
        del_curterm(cur_term);
        if (can_move_cursor)
            return names[i];
        error_set(error,
                  "TERM=%s lacks cursor addressing (terminfo cup); change TERM "
                  "or use --headless",
                  names[i]);
        return nullptr;
    }
    error_set(error,
              "no terminfo entry for TERM=%s, xterm-256color, xterm or vt100; "
              "install terminfo or use --headless",
              names[0] ? names[0] : "");
    return nullptr;
}

/* Returns sequence, or "" if it is absent or has '$' padding, which needs
 * tputs(). */
static const char *reject_padded_sequence(const char *sequence)
{
    return sequence && !strchr(sequence, '$') ? sequence : "";
}

const char *terminfo_get_show_cursor(void)
{
    return reject_padded_sequence(cursor_normal);
}

const char *terminfo_get_exit_screen(void)
{
    return reject_padded_sequence(exit_ca_mode);
}
