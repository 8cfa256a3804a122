/* Terminal capability lookup in the terminfo database. */
#ifndef TERM_TERMINFO_H
#define TERM_TERMINFO_H

#include "base/error.h"

/* Returns the terminal name for newterm(): $TERM or, if it has no terminfo
 * entry, a common fallback. Sets error and returns nullptr if there is no entry
 * or it lacks cursor addressing. */
[[nodiscard]] char *terminfo_select_name(struct error *error);

/* Return the cnorm and rmcup sequences, or "" if unavailable. */
const char *terminfo_get_show_cursor(void);
const char *terminfo_get_exit_screen(void);

#endif
