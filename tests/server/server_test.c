/* Tests the server's handling of slow clients, input, watchers and chat. */
#include "server/fixture.h"

#include <string.h>
#include <unistd.h>

static void test_stalled_reader_does_not_delay_other_clients(void **)
{
    fixture_open_server("meadow", 1);
    struct test_client *player = fixture_join("ann");
    struct test_client *watcher = fixture_watch("bob");
    const struct connection *connection = &test_server.connections[1];
    watcher->is_stalled = true;
    for (int i = 0; !connection->needs_world; i++) {
        assert_true(i < 20000);
        assert_ticks_run(1, 1);
    }
    assert_ticks_run(100, 100);
    assert_true(channel_get_unsent_size(&connection->channel) <
                BACKLOG_MAX_SIZE / 8);
    assert_replica_matches(player);
    watcher->is_stalled = false;
    fixture_run_ticks(2);
    assert_int_equal(watcher->world_count, 2);
    assert_replica_matches(watcher);
}

static void test_stalled_clients_block_neither_joins_nor_exit(void **)
{
    fixture_open_room();
    fixture_join("ann")->is_stalled = true;
    int idle_sockets[2 * CONNECTION_MAX];
    for (int i = 0; i < COUNT_OF(idle_sockets); i++)
        idle_sockets[i] = fixture_connect(TEST_UID);
    test_time++;
    fixture_drop_client(fixture_join("bob"));
    assert_true(server_is_needed(&test_server));
    test_time += PLAYER_TIMEOUT_US;
    fixture_exchange();
    assert_false(server_is_needed(&test_server));
    for (int i = 0; i < COUNT_OF(idle_sockets); i++)
        close(idle_sockets[i]);
}

static void test_taps_apply_once_and_never_queue(void **)
{
    fixture_open_room();
    struct test_client *client = fixture_join("ann");
    client->input.flags = FLAG_RIGHT;
    for (int i = 0; i < 20; i++) {
        client->input.tap_sequence++;
        client_send_input(&client->client, client->input);
    }
    fixture_run_ticks(TICKS_PER_SECOND);
    assert_int_equal(get_server_body("ann")->position.x, 2);
    assert_int_equal(client->client.feedback.consumed_sequence, 20);

    /* A key press during the cooldown is buffered until it expires. */
    for (int i = 0; i < 2; i++) {
        client->input.tap_sequence++;
        fixture_run_ticks(1);
    }
    assert_false(client->client.feedback.is_ready);
    fixture_run_ticks(TICKS_PER_SECOND);
    assert_int_equal(get_server_body("ann")->position.x, 4);
}

static void test_watchers_and_role_changes_do_not_resynchronize_players(void **)
{
    fixture_open_room();
    struct test_client *player = fixture_join("ann");
    fixture_drop_client(fixture_join("bob"));
    fixture_run_ticks(1);
    const int world_count = player->world_count;
    struct test_client *watcher = fixture_watch("bob");
    fixture_watch("ann");
    assert_ticks_run(5, 5);
    client_send_input(&watcher->client, player->input);
    assert_refused(watcher, "invalid message");
    fixture_join("bob");
    assert_ticks_run(5, 5);
    assert_int_equal(player->world_count, world_count);
    assert_replica_matches(player);
}

static void test_watcher_does_not_keep_server_running(void **)
{
    fixture_open_room();
    struct test_client *player = fixture_join("ann");
    fixture_watch("bob");
    fixture_drop_client(player);
    fixture_exchange();
    assert_false(server_is_needed(&test_server));
}

static void test_chat_is_sanitized_and_rate_limited(void **)
{
    fixture_open_room();
    struct test_client *sender = fixture_join("ann");
    struct test_client *reader = fixture_watch("bob");
    client_send_chat(&sender->client, "%s\033]0;x\a\n\xc2\x9b\xff");
    fixture_exchange();
    assert_string_equal(reader->last_chat.message, "ann: %s?]0;x????");
    for (int i = 2; i <= 9; i++)
        client_send_chat(&sender->client, format_test_string("%d", i));
    fixture_exchange();
    assert_string_equal(reader->last_chat.message, "ann: 5");
    assert_non_null(strstr(sender->last_notice.message, "Not sent"));
}

static void test_note_is_sanitized_and_lasts_while_connected(void **)
{
    fixture_open_room();
    fixture_join("ann");
    struct test_client *sender = fixture_join("bob");
    client_send_note(&sender->client, "to the exit\033");
    fixture_run_ticks(TICKS_PER_SECOND);
    const struct player_list *list = &fixture_watch("cat")->client.player_list;
    assert_string_equal(list->notes[0], "");
    assert_string_equal(list->notes[1], "to the exit?");
    fixture_drop_client(sender);
    fixture_run_ticks(TICKS_PER_SECOND);
    assert_string_equal(list->notes[1], "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(test_stalled_reader_does_not_delay_other_clients),
        SERVER_TEST(test_stalled_clients_block_neither_joins_nor_exit),
        SERVER_TEST(test_taps_apply_once_and_never_queue),
        SERVER_TEST(
            test_watchers_and_role_changes_do_not_resynchronize_players),
        SERVER_TEST(test_watcher_does_not_keep_server_running),
        SERVER_TEST(test_chat_is_sanitized_and_rate_limited),
        SERVER_TEST(test_note_is_sanitized_and_lasts_while_connected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
