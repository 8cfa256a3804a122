/* A subreaper process between the game and a bot. It kills the bot's
 * descendants when the game exits, even by SIGKILL. */
#ifndef BOT_SUPERVISOR_H
#define BOT_SUPERVISOR_H

constexpr int SUPERVISOR_STREAM_COUNT = 3;

/* Call in a newly forked child. Runs `command` with sh until it exits or
 * `parent_pipe` closes, and kills its descendants. Then writes the command's
 * wait status, an int, to `status_pipe`: an exit status alone could not
 * distinguish a signal from `exit 130`. */
[[noreturn]] void
supervisor_run_command(const char *command,
                       const int streams[SUPERVISOR_STREAM_COUNT],
                       int parent_pipe, int status_pipe);

#endif
