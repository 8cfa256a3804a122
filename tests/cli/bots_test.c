/* Tests of bots, run as real child processes. */
#include "support/run.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include "game/progression.h"
#include "game/setup.h"

#include <signal.h>
#include <string.h>

#define CORRIDOR_MAP "############\n#@........>#\n############\n"
#define EAST_BOT "while read l; do echo R; done"
#define LOGGING_BOT                                                            \
    "b=while read -r l; do printf '%%s\\n' \"$l\" >>lines; echo %s; done"

static struct run *run_corridor_with_bot(const char *command,
                                         const char *timeout)
{
    return RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--headless", "--mind", "player=b",
                          "--bot", format_test_string("b=%s", command),
                          "--bot-timeout", timeout);
}

static const char *query_request_log(const char *filter)
{
    return assert_run_result(run_shell("jq -cs '%s' lines", filter), 0, "")
        ->output;
}

static void test_shell_bot_wins_corridor(void **)
{
    struct run *run = run_corridor_with_bot(EAST_BOT, "60");
    assert_run_result(run, 0, "\"outcome\":\"won\"");
    assert_run_result(run, 0,
                      "\"mind\":\"b\",\"x\":10,\"y\":1,\"distance\":9.000");
    assert_run_result(run_corridor_with_bot(
                          "while read l; do printf ' UDR\\t\\r\\n'; done", "0"),
                      0, "\"outcome\":\"won\"");
}

static void test_request_contains_actor_view(void **)
{
    assert_run_result(RUN_WITH_INPUT("#######\n#\"@r#b#\n#######\n", "-",
                                     "--headless", "--seed", "5", "--ticks",
                                     "5", "--mind", "all=keyboard", "--mind",
                                     "player=b", "--bot",
                                     format_test_string(LOGGING_BOT, "U")),
                      0, "\"ticks\":5");
    assert_string_equal(
        query_request_log(".[0] | {protocol, seed, tick, depth, map}"),
        "{\"protocol\":1,\"seed\":5,\"tick\":0,\"depth\":1,"
        "\"map\":[\"#######\",\"#\\\"@r#b#\",\"#######\"]}\n");
    assert_string_equal(
        query_request_log(
            ".[0].actors[] | {species, x, y, health, bumped, mark} | "
            "del(.mark.id) | .health |= . > 0"),
        "{\"species\":\"human\",\"x\":2,\"y\":1,\"health\":true,"
        "\"bumped\":false,\"mark\":{\"species\":\"rat\",\"x\":3,\"y\":1}}\n");
    assert_string_equal(
        query_request_log(".[0].actors[0].view | [length, .[7:10][][5:12]]"),
        "[17,\"?#####?\",\"?#\\\"@r#?\",\"?#####?\"]\n");
    assert_string_equal(
        query_request_log(".[1] | [has(\"map\"), .actors[0].bumped]"),
        "[false,true]\n");
}

static void test_fog_omits_map_and_edge_is_wall(void **)
{
    assert_run_result(RUN_WITH_INPUT("@.#>\n", "-", "--headless", "--fog",
                                     "--ticks", "1", "--mind", "player=b",
                                     "--bot",
                                     format_test_string(LOGGING_BOT, "-")),
                      0, "\"ticks\":1");
    assert_string_equal(
        query_request_log(".[0] | [.map, .actors[0].view[8][6:12]]"),
        "[null,\"?#@.#?\"]\n");
}

static void test_many_actors_share_one_request_per_tick(void **)
{
    assert_run_result(
        run_shell("yes $(printf %%060d 0) | head -60 | tr 0 . >f.map; "
                  "bodyhop f.map --headless --ticks 3 --spawn rat=1000 "
                  "--bot-timeout 0 --mind rat=b --bot 'b=tee lines | "
                  "jq -r --unbuffered \"[.actors[] | \\\"-\\\"] | "
                  "join(\\\" \\\")\"'"),
        0, "\"ticks\":3,\"outcome\":\"running\"");
    wait_until_command_succeeds("test $(wc -l <lines) = 4");
    assert_string_equal(
        query_request_log("map([.actors[].id] | [length, . == sort])"),
        "[[1000,true],[1000,true],[1000,true],[1000,true]]\n");
}

static void test_bot_failures_report_cause(void **)
{
    static const char *const failures[][3] = {
        {"exit 3", "60", "bot b, tick 0: exited with status 3"},
        {"read l; echo R", "60", "bot b, tick 4: exited with status 0"},
        {"sleep 1000 & exit 4", "0", "exited with status 4"},
        {"no-such-program", "60", "no-such-program: "},
        {"kill -s KILL $$", "60", "was killed by signal 9"},
        {"kill -s USR1 $$", "60", "was killed by signal"},
        {"exit 130", "60", "exited with status 130"},
        {"exec >&-; sleep 1000", "0", "closed its standard output"},
        {"read l; echo R left; cat", "60", "word \"left\": expected letters"},
        {"read l; printf '\\033[2J\\n'; cat", "60", "word \"?[2J\""},
        {"read l; printf 'R\\0\\n'; cat", "60", "a NUL byte"},
        {"read l; echo R R; cat", "60", "word count is 2; expected 1"},
        {"read l; echo; cat", "60", "word count is 0; expected 1"},
        {"yes R", "0", "more than one response line"},
        {"yes R | tr -d '\\n'", "0", "limit of 1040 bytes"},
        {"sleep 1000", "0.1", "timed out after 0.1 s without reading"},
        {"exec <&-; sleep 1000", "0.1", "without reading"},
        {"read l; printf R; sleep 1000", "2", "and flush it"},
        {"yes >&2", "0.1", "without reading"},
    };
    for (int i = 0; i < COUNT_OF(failures); i++) {
        struct run *run = run_corridor_with_bot(failures[i][0], failures[i][1]);
        assert_run_result(run, 1, failures[i][2]);
        assert_run_result(run, 1, "\"outcome\":\"error\"");
    }
}

static void test_error_includes_stderr_tail(void **)
{
    const struct run *run = run_corridor_with_bot(
        "read l; seq 100000 >&2; printf 'oh\\033no' >&2; exit 1", "60");
    assert_string_equal(run->error_output,
                        "bodyhop: bot b, tick 0: exited with status 1\n"
                        "its standard error ended with:\n"
                        "  99997\n  99998\n  99999\n  100000\n"
                        "  oh?no\n");
    run = run_corridor_with_bot("while read l; do seq 30000 >&2; echo R; done",
                                "60");
    assert_int_equal(run->status, 0);
    assert_string_equal(run->error_output, "");
}

/* The FIFO's reader gets end-of-file only after every process that has it open
 * for writing exits. */
static void test_bot_descendants_are_killed_on_exit(void **)
{
    static const char fifo_holder_script[] =
        "exec 3>held; trap '' HUP INT TERM; sleep 1000 & "
        "$(command -v setsid) sh -c 'sleep 1000 & touch started; wait' & "
        "until test -e started; do sleep 0.01; done; ";
    static const char *const reader_arguments[] = {"cat", "held", nullptr};
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    assert_run_result(run_shell("mkfifo held"), 0, "");

    struct run *cat = run_start_process("", reader_arguments);
    assert_run_result(
        run_corridor_with_bot(
            format_test_string("%s" EAST_BOT, fifo_holder_script), "0"),
        0, "won");
    assert_int_equal(run_wait_for_exit(cat)->status, 0);

    for (int i = 0; i < COUNT_OF(signals); i++) {
        run_shell("rm started");
        cat = run_start_process("", reader_arguments);
        struct run *game = run_start_process(
            CORRIDOR_MAP,
            (const char *[]){
                "bodyhop", "-", "--headless", "--mind", "player=b",
                "--bot-timeout", "0", "--bot",
                format_test_string("b=read l; %s wait", fifo_holder_script),
                nullptr});
        wait_until_command_succeeds("test -e started");
        kill(game->pid, signals[i]);
        assert_int_equal(run_wait_for_exit(game)->status, 128 + signals[i]);
        assert_int_equal(run_wait_for_exit(cat)->status, 0);
    }
}

static void test_world_loads_without_its_bot(void **)
{
    const char *bot = "eastward=" EAST_BOT;
    assert_run_result(RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--headless", "--ticks",
                                     "9", "--mind", "player=eastward", "--bot",
                                     bot, "--write", "w"),
                      0, "running");
    struct run *run = assert_run_result(RUN("w", "--headless"), 0, "\"pilot\"");
    assert_non_null(strstr(run->error_output, "eastward"));
    assert_run_result(RUN("w", "--headless", "--bot", bot), 0,
                      "\"mind\":\"eastward\"");
}

static void open_with_bot(struct game *game, const char *rows, const char *bot)
{
    struct error error;
    fixture_init_game(game, rows, IDLE_MIND_NAME);
    assert_true(setup_add_bot(game, bot, 0, &error));
}

static enum tick_status wait_for_tick(struct game *game)
{
    enum tick_status status;
    while ((status = game_tick(game, make_player_keys(0, 0))) == TICK_PENDING) {
        struct pollfd fds[GAME_POLL_FD_COUNT];
        const int fd_count = game_get_poll_fds(game, fds);
        poll(fds, (nfds_t)fd_count, GAME_POLL_INTERVAL_MS);
    }
    return status;
}

static void test_edit_during_pending_request(void **)
{
    struct game game;
    struct world *world = &game.level.world;
    open_with_bot(&game, ".r.\n.r.\n.r.\n",
                  "b=read l; until test -e go; do sleep 0.01; done; "
                  "echo U L R; cat >/dev/null");
    level_set_species_mind(&game.level, RAT,
                           registry_find_mind(&game.registry, "b"));
    for (int i = 0; i < 3; i++)
        assert_int_equal(game_tick(&game, make_player_keys(0, 0)),
                         TICK_PENDING);
    assert_int_equal(world->tick, 0);

    world_remove_actor(world, world_get_actor_at(world, point_make(1, 0)));
    world_add_actor(world, RAT, point_make(0, 0));
    game_notify_changed(&game);
    write_text_file("go", "");
    assert_int_equal(wait_for_tick(&game), TICK_DONE);
    fixture_assert_map(&game, "r..\nr..\n..r\n");
    game_free(&game);
}

static void test_bot_without_actors_does_not_block_tick(void **)
{
    struct game game;
    open_with_bot(&game, "@..\n", "b=cat >/dev/null");
    fixture_set_mind(&game, 0, 0, "b");
    assert_int_equal(game_tick(&game, make_player_keys(0, 0)), TICK_PENDING);
    fixture_set_mind(&game, 0, 0, "keyboard");
    assert_int_equal(game_tick(&game, make_player_keys(0, FLAG_RIGHT)),
                     TICK_DONE);
    fixture_assert_map(&game, ".@.\n");
    game_free(&game);
}

static void test_recovery_clears_spare_mind_and_shrine_offer(void **)
{
    struct game game;
    struct world *world = &game.level.world;
    open_with_bot(&game, "@...\n", "b=exit 1");
    const uint8_t mind = (uint8_t)registry_find_mind(&game.registry, "b");
    world->players[0].progress.spare_mind = mind;
    VECTOR_PUSH(world->fixtures) =
        (struct fixture){.position = point_make(3, 0), .mind = mind};
    fixture_set_mind(&game, 0, 0, "b");
    assert_int_equal(wait_for_tick(&game), TICK_FAILED);
    game_recover_from_failure(&game);
    assert_int_equal(world->players[0].progress.spare_mind, 0);
    assert_int_equal(world->fixtures.items[0].mind, 0);
    game_free(&game);
}

static void test_recovery_restores_default_minds(void **)
{
    struct game game;
    const struct world *world = &game.level.world;
    open_with_bot(&game, "@..r\n", "b=exit 1");
    level_set_species_mind(&game.level, RAT,
                           registry_find_mind(&game.registry, "b"));
    for (int iteration = 0; iteration < 2; iteration++) {
        fixture_set_mind(&game, 0, 0, "b");
        assert_int_equal(wait_for_tick(&game), TICK_FAILED);
        assert_non_null(strstr(game.last_error.message,
                               iteration ? "earlier failure" : "status 1"));
        game_recover_from_failure(&game);
        assert_int_equal(world_get_first_body(&game.level.world)->mind,
                         game.registry.keyboard_index);
        assert_int_equal(game.level.progress.outcome, OUTCOME_RUNNING);
    }
    assert_int_equal(world->species_minds[RAT],
                     get_default_mind(&game.registry, &world->rules, RAT));
    assert_int_equal(world_get_actor_at(world, point_make(3, 0))->mind,
                     world->species_minds[RAT]);
    assert_int_equal(game_tick(&game, make_player_keys(0, 0)), TICK_DONE);
    game_free(&game);
}

static void test_output_at_the_end_does_not_shorten_the_grace_period(void **)
{
    static const char *const commands[] = {"echo done", "exec >&-", "seq 30000",
                                           "seq 30000 >&2"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        assert_run_result(
            run_corridor_with_bot(
                format_test_string(EAST_BOT "; %s; sleep 0.05; : >finished",
                                   commands[i]),
                "60"),
            0, "won");
        assert_run_result(run_shell("rm finished"), 0, "");
    }
    assert_run_result(run_corridor_with_bot(EAST_BOT "; yes", "60"), 0, "won");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_shell_bot_wins_corridor),
        RUN_TEST(test_request_contains_actor_view),
        RUN_TEST(test_fog_omits_map_and_edge_is_wall),
        RUN_TEST(test_many_actors_share_one_request_per_tick),
        RUN_TEST(test_bot_failures_report_cause),
        RUN_TEST(test_error_includes_stderr_tail),
        RUN_TEST(test_bot_descendants_are_killed_on_exit),
        RUN_TEST(test_world_loads_without_its_bot),
        RUN_TEST(test_edit_during_pending_request),
        RUN_TEST(test_bot_without_actors_does_not_block_tick),
        RUN_TEST(test_recovery_clears_spare_mind_and_shrine_offer),
        RUN_TEST(test_recovery_restores_default_minds),
        RUN_TEST(test_output_at_the_end_does_not_shorten_the_grace_period),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
