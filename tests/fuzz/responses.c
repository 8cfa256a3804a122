/* Fuzz target for the client: the input is what its server sends. If the first
 * byte is odd, a valid welcome and world precede the rest. */
#include "fuzz.h"

#include "recording/format.h"
#include "server/client.h"

#include <sys/socket.h>

constexpr size_t MAX_INPUT_SIZE = 4096;

static const char world_text[] = "bodyhop 1\n"
                                 "player ann\n"
                                 "fog\n"
                                 "grid\n"
                                 "######\n"
                                 "#@.r*#\n"
                                 "#.b.>#\n"
                                 "######\n"
                                 "end\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct client client;
    int descriptors[2];
    struct channel server;
    if (!size || size > MAX_INPUT_SIZE)
        return -1;
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors) == 0);
    client_open(&client, descriptors[0], "ann", data[0] & 2);
    channel_open(&server, descriptors[1]);
    channel_receive(&server, REQUEST_MAX_SIZE);
    if (data[0] & 1) {
        channel_queue_text(&server, MESSAGE_WELCOME, "keyboard wander pilot");
        channel_queue_text(&server, CHUNK_WORLD, world_text);
        channel_flush(&server);
    }
    send(server.descriptor, data + 1, size - 1, MSG_NOSIGNAL);
    channel_close(&server);
    for (enum client_event event = CLIENT_IDLE; event < CLIENT_REFUSED;) {
        if (event == CLIENT_IDLE)
            client_exchange(&client);
        event = client_process_message(&client);
    }
    REQUIRE(client.has_world || !(data[0] & 1));
    client_close(&client);
    return 0;
}
