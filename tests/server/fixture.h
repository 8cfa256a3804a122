/* A server and its clients in one process, on socket pairs and a simulated
 * clock. */
#ifndef TESTS_SERVER_FIXTURE_H
#define TESTS_SERVER_FIXTURE_H

#include "server/client.h"
#include "server/server.h"
#include "support/run.h"
#include "support/test.h"

constexpr int64_t TEST_UID = 1000;

struct test_client {
    struct client client;
    struct player_input input; /* sent at each step */
    bool is_open;
    bool is_stalled;             /* it neither reads nor writes */
    enum client_event end_event; /* CLIENT_IDLE while connected */
    int world_count;             /* of CLIENT_WORLD events */
    struct error last_chat, last_notice;
};

extern struct server test_server;
extern int64_t test_time;

int fixture_teardown(void **state);
#define SERVER_TEST(test)                                                      \
    cmocka_unit_test_setup_teardown(test, run_setup, fixture_teardown)

/* Opens the game "game" in the working directory, from `map` (nullptr: the
 * dungeon) with `seed`. */
void fixture_open_server(const char *map, uint64_t seed);

/* Opens the game from a small empty map. */
void fixture_open_room(void);

/* Closes the server; its clients stay open. */
void fixture_close_server(void);

/* Returns a new socket to the server, with a small kernel buffer. */
int fixture_connect(int64_t uid);

/* Opens a client with PRESENCE_KEYBOARD. The clock does not advance. */
struct test_client *fixture_add_client(const char *name, bool is_watcher,
                                       int64_t uid);

/* Each adds a client, and asserts that it receives a world chunk. */
struct test_client *fixture_join(const char *name);
struct test_client *fixture_watch(const char *name);

void fixture_drop_client(struct test_client *client);

/* Exchanges messages until none is in transit. The clock does not advance. */
void fixture_exchange(void);

/* Advances the clock by `count` tick periods, with an exchange after each. */
void fixture_run_ticks(int count);

static inline struct world *get_server_world(void)
{
    return &test_server.host.game.level.world;
}

/* Returns the body of the player `name` on the server, which must exist. */
struct actor *get_server_body(const char *name);

/* Compares all that the protocol replicates, and each player's fog. */
void assert_replica_matches(const struct test_client *client);

uint64_t hash_server_level(void);

/* Asserts that the server refuses `client` with a message that contains
 * `reason`, and drops `client`. */
void assert_refused(struct test_client *client, const char *reason);

/* Asserts that `expected_count` ticks run in `period_count` tick periods. */
void assert_ticks_run(int expected_count, int period_count);

#endif
