/* Tests the server's handling of dropped, stalled and paused players. */
#include "server/fixture.h"

#include <unistd.h>

constexpr int STALL_TICKS =
    (int)(PLAYER_STALL_TIMEOUT_US / SECOND_US + 1) * TICKS_PER_SECOND;

static const char *get_mind_name(const char *player_name)
{
    return test_server.host.game.registry
        .minds[get_server_body(player_name)->mind]
        .name;
}

static void test_pilot_replaces_dropped_stalled_and_paused_players(void **)
{
    fixture_open_room();
    fixture_join("ann");
    struct test_client *dropped = fixture_join("dropped");
    struct test_client *stalled = fixture_join("stalled");
    struct test_client *paused = fixture_join("paused");
    fixture_run_ticks(1);
    assert_string_equal(get_mind_name("stalled"), "keyboard");
    fixture_drop_client(dropped);
    stalled->is_stalled = true;
    paused->input.presence = PRESENCE_AWAY;
    assert_ticks_run(STALL_TICKS, STALL_TICKS);
    const char *const names[] = {"dropped", "stalled", "paused"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(get_mind_name(names[i]), "pilot");
    assert_string_equal(get_mind_name("ann"), "keyboard");

    fixture_join("dropped");
    stalled->is_stalled = false;
    paused->input.presence = PRESENCE_KEYBOARD;
    fixture_run_ticks(1);
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(get_mind_name(names[i]), "keyboard");
}

/* Each first level has a body that reaches its exit in a different way. */
static void test_stand_in_does_not_take_shared_exit(void **)
{
    static const char *const species_names[] = {"human", "rat", "frog"};
    static const char *const corridors[] = {"@......>#", "@......>#",
                                            "@.....:>#"};
    for (int i = 0; i < COUNT_OF(species_names); i++) {
        write_text_file(
            "campaign",
            format_test_string("bodyhop 1\nplayer bob\nplayer ann\nactor %s "
                               "0,2\ngrid\n@########\n#########\n%s\nend\n"
                               "bodyhop 1\ngrid\n@..#>\nend\n",
                               species_names[i], corridors[i]));
        fixture_open_server("campaign", 1);
        struct test_client *present = fixture_join("ann");
        fixture_run_ticks(10 * TICKS_PER_SECOND);
        assert_int_equal(test_server.host.game.level.progress.depth, 1);
        assert_true(get_server_body("bob")->position.x > 0);

        struct test_client *returning = fixture_join("bob");
        returning->input.presence = PRESENCE_PILOT;
        fixture_run_ticks(3 * TICKS_PER_SECOND);
        assert_int_equal(test_server.host.game.level.progress.depth, 2);
        fixture_drop_client(present);
        fixture_drop_client(returning);
        fixture_close_server();
        unlink("game.save");
    }
}

static void test_stand_in_does_not_block_corridor_to_exit(void **)
{
    write_text_file("campaign",
                    "bodyhop 1\nplayer ann\nplayer "
                    "bob\ngrid\n@@...>\nend\nbodyhop 1\ngrid\n>#...@\nend\n");
    fixture_open_server("campaign", 1);
    struct test_client *present = fixture_join("ann");
    fixture_run_ticks(3 * TICKS_PER_SECOND);
    assert_replica_matches(present);
    present->input.held_flags = FLAG_RIGHT;
    fixture_run_ticks(3 * TICKS_PER_SECOND);
    assert_int_equal(test_server.host.game.level.progress.depth, 2);
}

static void test_stand_in_does_not_take_dungeon_exit(void **)
{
    fixture_open_server(nullptr, 1);
    fixture_join("ann");
    fixture_drop_client(fixture_join("bob"));
    struct world *world = get_server_world();
    world->players[0].progress.lives = world->players[1].progress.lives = 99;
    bool has_reached_exit = false;
    for (int tick = 0; tick < 120 * TICKS_PER_SECOND; tick++) {
        fixture_run_ticks(1);
        assert_int_equal(test_server.host.game.level.progress.depth, 1);
        const struct point position = get_server_body("bob")->position;
        for (int heading = 0; heading < HEADING_COUNT; heading++)
            has_reached_exit |=
                grid_get_kind(&world->tiles, point_step(position, heading)) ==
                TILE_EXIT;
    }
    assert_true(has_reached_exit);
}

static void test_time_stops_only_without_active_players(void **)
{
    fixture_open_room();
    struct test_client *host = fixture_join("ann");
    struct test_client *guest = fixture_join("bob");
    fixture_watch("cat");
    host->input.presence = PRESENCE_AWAY;
    assert_ticks_run(10, 10);
    guest->input.presence = PRESENCE_AWAY;
    assert_ticks_run(0, STALL_TICKS);
    host->input.presence = PRESENCE_PILOT;
    assert_ticks_run(10, 10);
    assert_replica_matches(guest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(test_pilot_replaces_dropped_stalled_and_paused_players),
        SERVER_TEST(test_stand_in_does_not_take_shared_exit),
        SERVER_TEST(test_stand_in_does_not_block_corridor_to_exit),
        SERVER_TEST(test_stand_in_does_not_take_dungeon_exit),
        SERVER_TEST(test_time_stops_only_without_active_players),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
