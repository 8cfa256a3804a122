/* Fuzz target for the server. The input is a script of connections, raw bytes
 * and ticks; a valid watcher client must stay connected throughout. */
#include "fuzz.h"

#include "server/client.h"
#include "server/server.h"

#include <sys/socket.h>
#include <unistd.h>

constexpr int PEER_COUNT = 4;
constexpr int MAX_STEPS = 64;

enum operation { CONNECT, JOIN, WATCH, SEND, CLOSE, TICK, OPERATION_COUNT };

static struct server server;

static int connect_peer(int64_t now)
{
    int descriptors[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors) == 0);
    server_add_connection(&server, descriptors[0], 0, now);
    return descriptors[1];
}

/* Returns a new directory in the working directory, the same for every run. */
static const char *get_directory(void)
{
    static char template[] = "fuzz-share-XXXXXX";
    static const char *directory;
    if (!directory)
        directory = mkdtemp(template);
    REQUIRE(directory);
    return directory;
}

static void update_server(struct client *watcher, int64_t now)
{
    struct pollfd poll_fds[CONNECTION_MAX];
    server_prepare_poll(&server, poll_fds);
    poll(poll_fds, CONNECTION_MAX, 0);
    server_update(&server, poll_fds, now);
    client_exchange(watcher);
    for (enum client_event event;
         (event = client_process_message(watcher)) != CLIENT_IDLE;)
        REQUIRE(event < CLIENT_REFUSED);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[PEER_COUNT] = {"ann", "bob", "cat", "ann"};
    static struct client watcher;
    struct game_config config = {.map = "arena"};
    struct error error;
    settings_init(&config.settings);
    config.settings.has_seed = true;
    REQUIRE(server_open(&server, (struct game_address){get_directory(), "fuzz"},
                        &config, &error));
    server.next_save_time = NO_DEADLINE;
    int64_t now = 0;
    client_open(&watcher, connect_peer(now), "watcher", true);
    update_server(&watcher, now);
    struct channel peers[PEER_COUNT];
    for (int i = 0; i < PEER_COUNT; i++)
        channel_open(&peers[i], connect_peer(now));

    const uint8_t *end = data + size;
    for (int step = 0; step < MAX_STEPS && end - data >= 2; step++) {
        const int index = data[0] % PEER_COUNT;
        const int operation = data[0] / PEER_COUNT % OPERATION_COUNT;
        const int argument = data[1];
        data += 2;
        if (operation <= WATCH || operation == CLOSE)
            channel_close(&peers[index]);
        if (operation <= WATCH)
            channel_open(&peers[index], connect_peer(now));
        if (operation == JOIN || operation == WATCH)
            client_send_handshake(
                &peers[index], operation == JOIN ? MESSAGE_JOIN : MESSAGE_WATCH,
                names[index]);
        if (operation == SEND) {
            const size_t count =
                (size_t)(end - data < argument ? end - data : argument);
            send(peers[index].descriptor, data, count, MSG_NOSIGNAL);
            data += count;
        }
        if (operation == TICK)
            now += argument * SECOND_US / TICKS_PER_SECOND;
        update_server(&watcher, now);
    }

    for (int i = 0; i < PEER_COUNT; i++)
        channel_close(&peers[i]);
    server.needs_save = false;
    server_close(&server, nullptr);
    client_close(&watcher);
    return 0;
}
