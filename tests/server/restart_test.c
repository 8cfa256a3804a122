/* Tests the saving, resuming and restarting of a shared game. */
#include "server/fixture.h"

#include <string.h>
#include <unistd.h>

static void test_restart_needs_every_vote(void **)
{
    fixture_open_room();
    struct test_client *first = fixture_join("ann");
    struct test_client *second = fixture_join("bob");
    fixture_watch("cat"); /* has no vote */
    client_request_restart(&first->client);
    assert_ticks_run(5, 5);
    assert_non_null(strstr(second->last_notice.message, "ann votes"));
    client_request_restart(&second->client);
    fixture_exchange();
    assert_int_equal(get_server_world()->tick, 0);
    assert_int_equal(get_server_world()->player_count, 2);
    assert_replica_matches(second);
}

static void test_resumed_game_restarts_from_its_map(void **)
{
    write_text_file("exit.map", "#######\n#@...>#\n#######\n");
    fixture_open_server("exit.map", 1);
    fixture_join("ann")->input.held_flags = FLAG_RIGHT;
    fixture_run_ticks(1);
    const uint64_t hash = hash_server_level();
    fixture_close_server();
    fixture_open_server(nullptr, 2);
    assert_int_equal(hash_server_level(), hash);
    struct test_client *client = fixture_join("ann");
    client->input.held_flags = FLAG_RIGHT;
    fixture_run_ticks(10 * TICKS_PER_SECOND);
    assert_true(game_is_over(&client->client.replica));
    assert_int_not_equal(access("game.save", F_OK), 0);
    client_request_restart(&client->client);
    fixture_exchange();
    assert_int_equal(get_server_body("ann")->position.x, 1);
}

static struct test_client *resume_and_restart(struct test_client *client)
{
    fixture_drop_client(client);
    fixture_close_server();
    fixture_open_server(nullptr, 2);
    client = fixture_join("ann");
    client_request_restart(&client->client);
    fixture_exchange();
    assert_false(game_is_over(&test_server.host.game));
    return client;
}

static void test_resumed_campaign_restarts_from_level_start(void **)
{
    const struct progress *progress = &test_server.host.game.level.progress;
    write_text_file("campaign", "bodyhop 1\ngrid\n@>\nend\nbodyhop 1\nlose "
                                "timeout=3\ngrid\n>.@...\nend\n");
    fixture_open_server("campaign", 1);
    struct test_client *client = fixture_join("ann");
    /* The first run stops during level 2, and the second loses it. */
    for (int seconds = 1; seconds <= 4; seconds += 3) {
        client->input.held_flags = FLAG_RIGHT;
        fixture_run_ticks(seconds * TICKS_PER_SECOND);
        assert_int_equal(game_is_over(&test_server.host.game), seconds > 3);
        client = resume_and_restart(client);
        assert_int_equal(progress->depth, 2);
        assert_int_equal(get_server_body("ann")->position.x, 2);
    }
    client->input.held_flags = FLAG_LEFT;
    fixture_run_ticks(TICKS_PER_SECOND);
    assert_int_equal(progress->outcome, OUTCOME_WON);
    for (int i = 0; i < 2; i++) {
        client_request_restart(&client->client);
        fixture_exchange();
        assert_int_equal(progress->depth, 1);
        assert_replica_matches(client);
    }
}

static void test_save_is_at_most_ten_seconds_old(void **)
{
    fixture_open_room();
    fixture_join("ann");
    fixture_run_ticks(27 * TICKS_PER_SECOND);
    assert_true(
        get_json_number(RUN("game.save", "--headless", "--ticks=0")->output,
                        "ticks") >= 17 * TICKS_PER_SECOND);
}

static void test_save_does_not_follow_symbolic_link(void **)
{
    fixture_open_room();
    write_text_file("private", "unchanged");
    assert_int_equal(symlink("private", "game.save"), 0);
    struct test_client *client = fixture_join("ann");
    assert_non_null(strstr(client->last_notice.message, "not a regular file"));
    assert_string_equal(read_text_file("private"), "unchanged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(test_restart_needs_every_vote),
        SERVER_TEST(test_resumed_game_restarts_from_its_map),
        SERVER_TEST(test_resumed_campaign_restarts_from_level_start),
        SERVER_TEST(test_save_is_at_most_ten_seconds_old),
        SERVER_TEST(test_save_does_not_follow_symbolic_link),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
