#include "cli/shared_game.h"

#include "base/text.h"
#include "cli/bot_client.h"
#include "cli/launcher.h"
#include "server/listing.h"
#include "storage/scores.h"
#include "ui/shared/session.h"

/* Minimum interval between reconnection attempts. */
constexpr int RECONNECT_INTERVAL_MS = 10000;

bool shared_game_play(const struct connect_request *request, bool is_private,
                      struct error *error)
{
    char qualifiers[64] = "";
    /* A resumed game does not use request->config. */
    if (share_has_file(request->address, SHARE_SAVE_SUFFIX) &&
        !share_has_file(request->address, SHARE_LOCK_SUFFIX))
        text_append(qualifiers, sizeof qualifiers, ", resumed from its save");
    if (is_private)
        text_append(qualifiers, sizeof qualifiers, ", for this account only");
    struct client client;
    int64_t earliest_retry_ms = 0;
    while (connect_to_game(&client, request, error)) {
        const enum client_event event =
            shared_session_run(&client, request->address.name, qualifiers);
        *error = client.text;
        client_close(&client);
        if (event != CLIENT_DISCONNECTED || request->is_watcher ||
            clock_get_ms() < earliest_retry_ms)
            return event == CLIENT_IDLE;
        earliest_retry_ms = clock_get_ms() + RECONNECT_INTERVAL_MS;
    }
    return false;
}

enum exit_status shared_game_run_command(const struct options *options,
                                         struct error *error)
{
    struct game_config config = options->config;
    struct connect_request request = {
        .address.name = options->game_name,
        .player_name = options_get_player_name(options, error),
        .is_watcher = options->command == COMMAND_WATCH_GAME,
        .config = &config,
        .get_exit_signal = terminal_get_exit_signal};
    if (!request.player_name)
        return STATUS_USAGE_ERROR;
    char *directory = share_get_directory(options->share_directory, error);
    request.address.directory = directory;
    config.score_directory = options->share_directory ? directory : nullptr;
    /* The terminal opens first, so that its failure adds no player. */
    const bool has_bot = options->config.bot_definitions.count > 0;
    bool ok = directory && (has_bot ? bot_client_play(&request, error)
                                    : terminal_open(error));
    if (ok && !has_bot) {
        ok = shared_game_play(&request, !options->share_directory, error);
        terminal_close();
    }
    free(directory);
    return reraise_pending_signal(ok ? STATUS_OK : STATUS_FAILED, error);
}

enum exit_status shared_game_print_list(const struct options *options,
                                        struct error *error)
{
    char *directory = share_get_directory(options->share_directory, error);
    if (!directory && options->share_directory)
        return STATUS_FAILED;
    fputs("\nShared games (--join NAME, --watch NAME):\n", stdout);
    if (directory)
        listing_print(stdout, directory);
    free(directory);
    return STATUS_OK;
}

enum exit_status shared_game_print_scores(const struct options *options,
                                          struct error *error)
{
    char *directory = options->share_directory
                          ? share_get_directory(options->share_directory, error)
                          : nullptr;
    const bool ok = (directory || !options->share_directory) &&
                    scores_print_table(stdout, directory, error);
    free(directory);
    return ok ? STATUS_OK : STATUS_FAILED;
}
