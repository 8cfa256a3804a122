#include "server/fixture.h"

#include "level/hash.h"
#include "recording/game_fields.h"

#include <string.h>
#include <sys/socket.h>

constexpr int SOCKET_BUFFER_SIZE = 4096;

struct server test_server;
int64_t test_time;

static bool is_server_open;
static struct test_client clients[CONNECTION_MAX];

void fixture_open_server(const char *map, uint64_t seed)
{
    struct game_config config = {.map = map};
    struct error error;
    settings_init(&config.settings);
    config.settings.has_seed = true;
    config.settings.seed = seed;
    is_server_open = server_open(
        &test_server, (struct game_address){".", "game"}, &config, &error);
    if (!is_server_open)
        fail_msg("server_open failed: %s", error.message);
}

void fixture_open_room(void)
{
    write_text_file("room.map", "##############################\n"
                                "#@...........................#\n"
                                "#............................#\n"
                                "#............................#\n"
                                "##############################\n");
    fixture_open_server("room.map", 1);
}

void fixture_close_server(void)
{
    if (is_server_open)
        server_close(&test_server, "closed by the test");
    is_server_open = false;
}

void fixture_drop_client(struct test_client *client)
{
    if (client->is_open)
        client_close(&client->client);
    client->is_open = false;
}

int fixture_teardown(void **state)
{
    fixture_close_server();
    for (int i = 0; i < COUNT_OF(clients); i++)
        fixture_drop_client(&clients[i]);
    return run_teardown(state);
}

int fixture_connect(int64_t uid)
{
    int descriptors[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors), 0);
    setsockopt(descriptors[0], SOL_SOCKET, SO_SNDBUF, &SOCKET_BUFFER_SIZE,
               sizeof SOCKET_BUFFER_SIZE);
    server_add_connection(&test_server, descriptors[0], uid, test_time);
    return descriptors[1];
}

struct test_client *fixture_add_client(const char *name, bool is_watcher,
                                       int64_t uid)
{
    struct test_client *client = clients;
    while (client->is_open)
        assert_true(++client < clients + COUNT_OF(clients));
    *client = (struct test_client){.is_open = true,
                                   .input.presence = PRESENCE_KEYBOARD};
    client_open(&client->client, fixture_connect(uid), name, is_watcher);
    return client;
}

static struct test_client *admit_client(const char *name, bool is_watcher)
{
    struct test_client *client = fixture_add_client(name, is_watcher, TEST_UID);
    fixture_exchange();
    if (!client->client.has_world)
        fail_msg("server rejected client %s: %s", name,
                 client->client.text.message);
    return client;
}

struct test_client *fixture_join(const char *name)
{
    return admit_client(name, false);
}

struct test_client *fixture_watch(const char *name)
{
    return admit_client(name, true);
}

static bool is_reading(const struct test_client *client)
{
    return client->is_open && !client->is_stalled && !client->end_event;
}

/* Returns true if the socket had input. */
static bool read_messages(struct test_client *client)
{
    if (!poll(&(struct pollfd){client->client.channel.descriptor, POLLIN, 0}, 1,
              0))
        return false;
    client_exchange(&client->client);
    for (enum client_event event;
         !client->end_event &&
         (event = client_process_message(&client->client)) != CLIENT_IDLE;) {
        client->world_count += event == CLIENT_WORLD;
        if (event == CLIENT_CHAT)
            client->last_chat = client->client.text;
        if (event == CLIENT_NOTICE)
            client->last_notice = client->client.text;
        if (event >= CLIENT_REFUSED)
            client->end_event = event;
    }
    return true;
}

static void update_server(void)
{
    struct pollfd poll_fds[CONNECTION_MAX];
    server_prepare_poll(&test_server, poll_fds);
    poll(poll_fds, CONNECTION_MAX, 0);
    server_update(&test_server, poll_fds, test_time);
}

void fixture_exchange(void)
{
    for (bool has_input = true; has_input;) {
        has_input = false;
        if (is_server_open)
            update_server();
        for (int i = 0; i < COUNT_OF(clients); i++)
            has_input |= is_reading(&clients[i]) && read_messages(&clients[i]);
        has_input |= is_server_open && test_server.is_tick_pending;
    }
}

void fixture_run_ticks(int count)
{
    for (int tick = 0; tick < count; tick++) {
        for (int i = 0; i < COUNT_OF(clients); i++)
            if (is_reading(&clients[i]) && clients[i].client.has_world &&
                !clients[i].client.is_watcher)
                client_send_input(&clients[i].client, clients[i].input);
        update_server();
        test_time += SECOND_US / TICKS_PER_SECOND;
        fixture_exchange();
    }
}

struct actor *get_server_body(const char *name)
{
    struct world *world = get_server_world();
    const int index = world_find_player(world, name);
    struct actor *body =
        index < 0 ? nullptr : player_get_body(world, &world->players[index]);
    assert_non_null(body);
    return body;
}

void assert_replica_matches(const struct test_client *client)
{
    const struct level *level = &client->client.replica.level;
    const struct world *actual = &level->world;
    const struct world *expected = get_server_world();
    const size_t cell_count = grid_get_cell_count(&expected->tiles);
    assert_int_equal(client->end_event, CLIENT_IDLE);
    assert_int_equal(actual->tick, expected->tick);
    assert_int_equal(level->progress.depth,
                     test_server.host.game.level.progress.depth);
    assert_int_equal(grid_get_cell_count(&actual->tiles), cell_count);
    assert_memory_equal(actual->tiles.cells, expected->tiles.cells, cell_count);
    assert_int_equal(actual->bolts.count, expected->bolts.count);
    assert_int_equal(actual->actors.count, expected->actors.count);
    for (int i = 0; i < expected->actors.count; i++) {
        const struct actor *actor = &expected->actors.items[i];
        const struct actor *copy = world_get_actor_at(actual, actor->position);
        assert_non_null(copy);
        assert_memory_equal(recording_get_actor_fields(actual, copy).values,
                            recording_get_actor_fields(expected, actor).values,
                            sizeof(struct actor_fields));
    }
    assert_int_equal(actual->player_count, expected->player_count);
    for (int i = 0; i < expected->player_count; i++) {
        assert_string_equal(actual->players[i].name, expected->players[i].name);
        if (expected->has_fog)
            assert_memory_equal(actual->players[i].remembered.cells,
                                expected->players[i].remembered.cells,
                                cell_count);
    }
    struct game_fields actual_fields = {}, expected_fields = {};
    game_fields_capture(&actual_fields, level);
    game_fields_capture(&expected_fields, &test_server.host.game.level);
    assert_memory_equal(&actual_fields, &expected_fields, sizeof actual_fields);
}

uint64_t hash_server_level(void)
{
    return level_hash(&test_server.host.game.level);
}

void assert_refused(struct test_client *client, const char *reason)
{
    fixture_exchange();
    assert_int_equal(client->end_event, CLIENT_REFUSED);
    if (!strstr(client->client.text.message, reason))
        fail_msg("error message \"%s\" does not contain \"%s\"",
                 client->client.text.message, reason);
    fixture_drop_client(client);
}

void assert_ticks_run(int expected_count, int period_count)
{
    const int32_t start_tick = get_server_world()->tick;
    fixture_run_ticks(period_count);
    assert_int_equal(get_server_world()->tick - start_tick, expected_count);
}
