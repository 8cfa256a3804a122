/* Checks that every client's world equals the server's, under random joins,
 * drops, stalls and level changes. */
#include "server/fixture.h"

#include "base/random.h"
#include "server/broadcast.h"

#include <unistd.h>

constexpr int SLOT_COUNT = 8;
constexpr int WATCHER_SLOT_COUNT = 2;
constexpr int STEP_COUNT = 700;

struct test_run {
    uint64_t random_state;
    struct test_client *clients[SLOT_COUNT];
    int level_change_count, comparison_count;
};

static unsigned get_random_below(struct test_run *test_run, unsigned limit)
{
    test_run->random_state = hash_combine(test_run->random_state, 1);
    return (unsigned)(test_run->random_state % limit);
}

/* A new client's first message stays queued until the next tick. */
static void apply_random_client_action(struct test_run *test_run, int index)
{
    struct test_client *client = test_run->clients[index];
    const unsigned choice = get_random_below(test_run, 40);
    if (!client) {
        if (choice < 8)
            test_run->clients[index] =
                fixture_add_client(format_test_string("client%d", index),
                                   index < WATCHER_SLOT_COUNT, TEST_UID);
    } else if (choice == 0 || client->end_event) {
        fixture_drop_client(client);
        test_run->clients[index] = nullptr;
    } else if (choice == 1) {
        client->is_stalled ^= true;
    } else if (choice < 5) {
        client->input.presence = (uint8_t)(PRESENCE_AWAY + choice - 2);
    } else if (choice < 20) {
        client->input.tap_sequence++;
        client->input.flags =
            (uint8_t)get_random_below(test_run, FLAGS_ALL + 1);
        client->input.held_flags = client->input.flags & FLAGS_MOVE;
    }
}

/* Sends a restart vote from each player that has a world, and disconnects the
 * others. */
static void restart_level(struct test_run *test_run)
{
    for (int i = WATCHER_SLOT_COUNT; i < SLOT_COUNT; i++) {
        struct test_client *client = test_run->clients[i];
        if (client && client->client.has_world) {
            client_request_restart(&client->client);
        } else if (client) {
            fixture_drop_client(client);
            test_run->clients[i] = nullptr;
        }
    }
}

/* Surrounds the first player with exits, so that its next move changes level.
 */
static void place_exits(void)
{
    struct world *world = get_server_world();
    const struct actor *body = world_get_first_body(world);
    for (int heading = 0; body && heading < HEADING_COUNT; heading++) {
        const struct point position = point_step(body->position, heading);
        if (grid_contains(&world->tiles, position) &&
            world_can_place(world, body->species, position))
            world_set_tile(world, position, TILE_EXIT);
    }
    game_notify_changed(&test_server.host.game);
    broadcast_invalidate_world(&test_server);
}

static void run_random_session(struct test_run *test_run, const char *map)
{
    fixture_open_server(map, test_run->random_state);
    for (int step = 0; step < STEP_COUNT; step++) {
        const int depth = test_server.host.game.level.progress.depth;
        if (step % 200 == 199)
            restart_level(test_run);
        if (step % 100 == 50)
            place_exits();
        for (int i = 0; i < SLOT_COUNT; i++)
            apply_random_client_action(test_run, i);
        fixture_run_ticks(1);
        test_run->level_change_count +=
            depth < test_server.host.game.level.progress.depth;
        for (int i = 0; i < SLOT_COUNT; i++) {
            const struct test_client *client = test_run->clients[i];
            /* A new name cannot join a game that is over. */
            if (!client || client->is_stalled ||
                (client->end_event && !client->client.has_world))
                continue;
            assert_replica_matches(client);
            test_run->comparison_count++;
        }
    }
    fixture_close_server();
    unlink("game.save");
    for (int i = 0; i < SLOT_COUNT; i++)
        if (test_run->clients[i])
            fixture_drop_client(test_run->clients[i]);
}

static void test_replicas_equal_server(void **)
{
    static const struct {
        const char *map;
        bool has_levels;
    } cases[] = {{nullptr, true},  {nullptr, true},   {"puzzles", true},
                 {"arena", false}, {"meadow", false}, {"outbreak", false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct test_run test_run = {.random_state = (uint64_t)i + 1};
        run_random_session(&test_run, cases[i].map);
        assert_true(test_run.comparison_count > STEP_COUNT);
        assert_int_equal(test_run.level_change_count > 0, cases[i].has_levels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SERVER_TEST(test_replicas_equal_server)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
