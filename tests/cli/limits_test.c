/* Tests that output remains loadable at each limit, and that errors name the
 * limit. */
#include "support/map_fixture.h"
#include "support/pty.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include "game/campaign_play.h"
#include "storage/autosave.h"
#include "support/command_fixture.h"

#include <string.h>

#define WORLD(directives) "bodyhop 1\n" directives "\ngrid\n@.r..\nend\n"

static void assert_world_loads(const struct game *game)
{
    struct map_fixture copy;
    char *text = serialize_level(game, true);
    map_fixture_load_text(&copy, text, nullptr);
    game_free(&copy.game);
    free(text);
}

static void test_placement_fails_when_ids_are_exhausted(void **)
{
    struct game game;
    struct error error;
    fixture_init_game(&game, "@...\n", nullptr);
    game.level.world.last_id = UINT32_MAX - 1;
    assert_true(fixture_add_actor(&game, point_make(1, 0), RAT, &error));
    assert_false(fixture_add_actor(&game, point_make(2, 0), RAT, &error));
    assert_false(fixture_move_player(&game, point_make(2, 0), &error));
    assert_non_null(strstr(error.message, "last-id is 4294967295"));
    assert_world_loads(&game);
    game_free(&game);
}

static void test_counters_saturate_at_parser_maximum(void **)
{
    write_text_file("map", WORLD("tally actions=9007199254740992"));
    assert_run_result(RUN("map", "--headless", "--mind=rat=march", "--ticks=9",
                          "--write=out"),
                      0, "");
    assert_run_result(RUN("out", "--headless", "--ticks=0"), 0,
                      "\"actions\":9007199254740992,");
}

static void test_world_over_the_size_limit_replaces_no_file(void **)
{
    struct game game;
    struct autosave autosave = {};
    struct error error;
    fixture_init_game(&game, "@.\n", nullptr);
    autosave_start(&autosave, &game, "hall");
    fixture_run_tick(&game, make_player_keys(0, 0));
    assert_int_equal(autosave_flush(&autosave, &game, &error), AUTOSAVE_OK);
    assert_true(game_write_to_path("out", &game, &game.level, &error));

    /* Bolts do not occupy cells, and each serializes to over 50 bytes. */
    while (game.level.world.bolts.count < (SOURCE_MAX_MIB << 20) / 50)
        VECTOR_PUSH(game.level.world.bolts) = (struct bolt){.species = ROBOT};
    assert_false(game_write_to_path("out", &game, &game.level, &error));
    assert_non_null(strstr(error.message, "256 MiB"));
    assert_int_equal(autosave_flush(&autosave, &game, &error), AUTOSAVE_FAILED);
    assert_non_null(strstr(error.message, "256 MiB"));
    assert_run_result(RUN("out", "--print"), 0, "@.");
    assert_run_result(RUN(autosave.path, "--print"), 0, "@.");
    autosave_free(&autosave);
    game_free(&game);
}

static void test_tick_limit_is_reported(void **)
{
    static const char message[] = "the tick limit of 2000000000";
    write_text_file("map", WORLD("clock tick=1999999999"));
    assert_run_result(RUN("map", "--headless", "--write=out"), 0, message);
    assert_run_result(RUN("out", "--headless"), 0, "\"ticks\":2000000000,");
    struct pty *pty = pty_start(nullptr, "bodyhop map");
    pty_expect_text(pty, "@");
    pty_send_and_expect(pty, "d", message);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_placement_fails_when_ids_are_exhausted),
        RUN_TEST(test_counters_saturate_at_parser_maximum),
        RUN_TEST(test_world_over_the_size_limit_replaces_no_file),
        PTY_TEST(test_tick_limit_is_reported),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
