#include "batch/list.h"
#include "batch/worker_pool.h"
#include "cli/launcher.h"
#include "cli/lobby.h"
#include "cli/options.h"
#include "cli/shared_game.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static enum exit_status run_command(struct options *options,
                                    struct error *error)
{
    if (!options_read_scenario(options, error))
        return STATUS_FAILED;
    switch (options->command) {
    case COMMAND_PLAY:
        return launcher_play_games(options, error);
    case COMMAND_JOIN_GAME:
    case COMMAND_WATCH_GAME:
        return shared_game_run_command(options, error);
    case COMMAND_LOBBY:
        return lobby_run_command(options, error);
    case COMMAND_REPLAY:
        return launcher_play_replay(options->replay_path, error);
    case COMMAND_HEADLESS:
    case COMMAND_PRINT:
        return batch_run_command(batch_run_single, &options->config,
                                 &options->batch, error);
    case COMMAND_SEEDS:
        return batch_run_command(batch_run_seeds, &options->config,
                                 &options->batch, error);
    case COMMAND_PRINT_REPLAY:
        return batch_print_replay(options->replay_path, &options->config,
                                  &options->batch, error);
    case COMMAND_CHECK:
        return batch_run_command(batch_check_map, &options->config,
                                 &options->batch, error);
    case COMMAND_SCORES:
        return shared_game_print_scores(options, error);
    case COMMAND_LIST:
        batch_print_list(stdout);
        return shared_game_print_list(options, error);
    case COMMAND_HELP:
        options_print_help(stdout);
        break;
    case COMMAND_VERSION:
        puts(PACKAGE_STRING);
        break;
    }
    return STATUS_OK;
}

/* Prevents a later open() or pipe() from reusing descriptors 0 to 2. Each
 * closed one is opened with the opposite access mode, so that I/O on it still
 * fails. */
static void reserve_standard_descriptors(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    reserve_standard_descriptors();
    signal(SIGXFSZ, SIG_IGN); /* write() then fails with EFBIG */

    struct options options;
    struct error error = {""};
    enum exit_status status = options_parse(&options, argc, argv, &error)
                                  ? run_command(&options, &error)
                                  : STATUS_USAGE_ERROR;
    options_free(&options);
    if (status != STATUS_OK && *error.message)
        error_print(stderr, error.message);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "bodyhop: cannot write to standard output: %s\n",
                strerror(errno));
        status = STATUS_FAILED;
    }
    return (int)status;
}
