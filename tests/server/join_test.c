/* Tests which clients the server accepts, and under which names. */
#include "server/fixture.h"

#include <unistd.h>

/* Returns a client that has sent `bytes` as its first message. */
static struct test_client *connect_with_bytes(const void *bytes, size_t size)
{
    struct test_client *client = fixture_add_client("eve", false, TEST_UID);
    channel_close(&client->client.channel);
    channel_open(&client->client.channel, fixture_connect(TEST_UID));
    FOR_EACH_CONNECTION (connection, &test_server)
        if (connection->role == ROLE_HANDSHAKE) {
            /* Discards the valid first message of the closed socket. */
            channel_receive(&connection->channel, REQUEST_MAX_SIZE);
            connection->channel.input.count = 0;
        }
    assert_int_equal(write(client->client.channel.descriptor, bytes, size),
                     size);
    return client;
}

static void test_other_version_is_refused_with_both_versions(void **)
{
    fixture_open_room();
    fixture_join("ann");
    const uint64_t hash = hash_server_level();
    static const char handshake[] = "j\017bodyhop 9.9\0eve";
    assert_refused(connect_with_bytes(handshake, sizeof handshake - 1),
                   "runs " PROTOCOL_VERSION
                   ", but this client runs bodyhop 9.9");
    assert_int_equal(hash_server_level(), hash);
}

static void test_failed_join_leaves_no_body(void **)
{
    fixture_open_room();
    fixture_join("ann");
    const uint64_t hash = hash_server_level();
    fixture_drop_client(connect_with_bytes("j\040bodyhop", 9));
    assert_refused(connect_with_bytes("j\377\377\003", 4), "at most 256 bytes");
    assert_refused(connect_with_bytes("i\004\003\0\0\0", 6), "kind 0x69");
    assert_refused(connect_with_bytes("\0\0", 2), "a nonzero kind");
    assert_refused(fixture_add_client("", false, TEST_UID),
                   "invalid player name '': expected 1 to 20");
    assert_refused(fixture_add_client("../x", false, TEST_UID),
                   "invalid player name '../x'");
    assert_refused(fixture_add_client("\033[2J", true, TEST_UID),
                   "name '?[2J'");
    assert_refused(fixture_add_client("player", false, TEST_UID), "reserved");
    assert_refused(fixture_add_client("none", false, TEST_UID), "reserved");
    assert_int_equal(hash_server_level(), hash);
    assert_string_equal(run_shell("ls names")->output, "ann\n");

    /* A client that disconnects after a valid request does get one body. */
    fixture_drop_client(fixture_add_client("bob", false, TEST_UID));
    fixture_exchange();
    fixture_join("bob");
    assert_int_equal(get_server_world()->actors.count, 2);
}

static void test_unwritable_name_directory_leaves_no_body(void **)
{
    fixture_open_room();
    fixture_join("ann");
    assert_run_result(run_shell("rm -r names && ln -s absent names"), 0, "");
    assert_refused(fixture_add_client("bob", false, TEST_UID), "cannot create");
    assert_int_equal(get_server_world()->player_count, 1);
}

static void test_same_name_replaces_its_stalled_connection(void **)
{
    fixture_open_room();
    struct test_client *old_client = fixture_join("ann");
    const uint32_t body_id = get_server_body("ann")->id;
    old_client->is_stalled = true;
    assert_replica_matches(fixture_join("ann"));
    assert_int_equal(get_server_world()->actors.count, 1);
    assert_int_equal(get_server_body("ann")->id, body_id);
    old_client->is_stalled = false;
    assert_refused(old_client, "joined from another terminal");
}

static void test_name_belongs_to_first_uid_after_restart(void **)
{
    fixture_open_room();
    fixture_drop_client(fixture_join("ann"));
    fixture_close_server();
    fixture_open_room();
    assert_refused(fixture_add_client("ann", false, TEST_UID + 1),
                   "'ann' belongs to uid 1000");
    assert_refused(fixture_add_client("ann", true, TEST_UID + 1),
                   "'ann' belongs to uid 1000");
    fixture_join("ann");
}

static void test_full_game_refuses_new_names_only(void **)
{
    fixture_open_room();
    for (int i = 0; i < PLAYER_MAX; i++)
        fixture_join(format_test_string("player%d", i));
    for (int i = 0; i < WATCHER_MAX; i++)
        fixture_watch("watcher");
    const uint64_t hash = hash_server_level();
    assert_refused(fixture_add_client("late", false, TEST_UID), "limit is 16");
    assert_refused(fixture_add_client("late", true, TEST_UID), "limit is 32");
    assert_run_result(run_shell("test ! -L names/late"), 0, "");
    assert_replica_matches(fixture_join("player7"));
    assert_int_equal(hash_server_level(), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(test_other_version_is_refused_with_both_versions),
        SERVER_TEST(test_failed_join_leaves_no_body),
        SERVER_TEST(test_unwritable_name_directory_leaves_no_body),
        SERVER_TEST(test_same_name_replaces_its_stalled_connection),
        SERVER_TEST(test_name_belongs_to_first_uid_after_restart),
        SERVER_TEST(test_full_game_refuses_new_names_only),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
