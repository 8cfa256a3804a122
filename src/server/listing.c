#include "server/listing.h"

#include "base/text.h"
#include "server/client.h"
#include "server/share_directory.h"
#include "server/unix_socket.h"

#include <dirent.h>
#include <string.h>

constexpr int QUERY_TIMEOUT_MS = 1000;

static bool read_status(struct channel *channel, struct game_status *status)
{
    struct chunk message = {};
    while (channel_read_message(channel, sizeof *status, &message) &&
           !message.kind && !channel->has_ended &&
           poll(&(struct pollfd){.fd = channel->descriptor, .events = POLLIN},
                1, QUERY_TIMEOUT_MS) > 0)
        channel_receive(channel, sizeof *status);
    if (message.kind != MESSAGE_STATUS ||
        !message_read_struct(message, status, sizeof *status))
        return false;
    status->title[sizeof status->title - 1] = '\0';
    if (status->player_count > PLAYER_MAX)
        status->player_count = PLAYER_MAX;
    for (int i = 0; i < PLAYER_MAX; i++)
        status->player_names[i][PLAYER_NAME_SIZE - 1] = '\0';
    return true;
}

static enum listed_state query_server(const char *directory,
                                      struct listed_game *game)
{
    char *path = share_get_path((struct game_address){directory, game->name},
                                SHARE_SOCKET_SUFFIX);
    const int descriptor = unix_socket_connect(path);
    free(path);
    if (descriptor < 0)
        return LISTED_SAVED;
    struct channel channel;
    channel_open(&channel, descriptor);
    client_send_handshake(&channel, MESSAGE_QUERY, "");
    const bool has_status = read_status(&channel, &game->status);
    channel_close(&channel);
    return has_status ? LISTED_RUNNING : LISTED_UNRESPONSIVE;
}

/* The sort order puts NAME.save directly before NAME.socket. */
static void add_entry(struct game_listing *listing, const char *directory,
                      const char *file_name)
{
    const size_t length = text_get_name_length(file_name);
    const bool is_save = strcmp(file_name + length, SHARE_SAVE_SUFFIX) == 0;
    if (!length || length > TEXT_NAME_MAX_LENGTH ||
        !(is_save || strcmp(file_name + length, SHARE_SOCKET_SUFFIX) == 0))
        return;
    struct listed_game game = {};
    memcpy(game.name, file_name, length);
    const int count = listing->games.count;
    if (count && strcmp(listing->games.items[count - 1].name, game.name) == 0)
        return;
    game.state = query_server(directory, &game);
    if (is_save || game.state != LISTED_SAVED)
        VECTOR_PUSH(listing->games) = game;
}

struct game_listing listing_read(const char *directory)
{
    struct game_listing listing = {};
    struct dirent **entries = nullptr;
    const int entry_count = scandir(directory, &entries, nullptr, alphasort);
    for (int i = 0; i < entry_count; i++) {
        add_entry(&listing, directory, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return listing;
}

static void print_status(FILE *output, const struct game_status *status)
{
    fputs("playing:", output);
    for (int i = 0; i < status->player_count; i++) {
        fputc(' ', output);
        text_print(output, status->player_names[i]);
    }
    fprintf(output, "; watching: %d%s", status->watcher_count,
            *status->title ? "; " : "");
    text_print(output, status->title);
}

void listing_print(FILE *output, const char *directory)
{
    const struct game_listing listing = listing_read(directory);
    for (int i = 0; i < listing.games.count; i++) {
        const struct listed_game *game = &listing.games.items[i];
        fprintf(output, "  %-14s ", game->name);
        if (game->state == LISTED_RUNNING)
            print_status(output, &game->status);
        else
            fputs(game->state == LISTED_SAVED
                      ? "saved"
                      : "server is unresponsive, or has a different version",
                  output);
        fputc('\n', output);
    }
    free(listing.games.items);
}
