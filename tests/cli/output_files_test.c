/* Tests which files --write and --record replace, and that a rejected command
 * has no side effect. */
#include "base/alloc.h"
#include "support/pty.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define CORRIDOR_MAP "#.@....>#\n"

static void assert_requires_force(const char *option, const char *path)
{
    const char *expected = run_shell("cksum %s", path)->output;
    const struct run *run = assert_run_result(
        RUN("hall.map", "--headless", option, path), 1, "--force");
    assert_non_null(strstr(run->error_output, path));
    assert_string_equal(run->output, "");
    assert_string_equal(run_shell("cksum %s", path)->output, expected);
}

static void test_unrelated_file_requires_force(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    const char *const options[] = {"--write", "--record"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        write_text_file("my.world", "bodyhop 1\ngrid\n@>\nend\n");
        assert_requires_force(options[i], "my.world");
        assert_run_result(
            RUN("hall.map", "--headless", options[i], "my.world", "--force"), 0,
            "\"won\"");
        assert_non_null(strstr(read_text_file("my.world"), "bodyhop"));
        assert_null(strstr(read_text_file("my.world"), "grid\n@>\n"));
    }
    assert_run_result(
        RUN("hall.map", "--headless", "--record", "hall.map", "--force"), 2,
        "even with --force");
    assert_run_result(RUN("hall.map", "--headless", "--force"), 2,
                      "--force requires");
}

static void test_headless_run_replaces_only_its_own_output(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    write_text_file("world", "");
    write_text_file("recording", "");
    for (int i = 0; i < 2; i++)
        assert_run_result(RUN("hall.map", "--headless", "--write", "world",
                              "--record", "recording"),
                          0, "\"won\"");
    assert_requires_force("--write", "recording");
    assert_requires_force("--record", "world");
    assert_run_result(run_shell("echo first >log; bodyhop hall.map --headless "
                                "--write /dev/stdout >>log && cat log"),
                      0, "first\n{");
}

static void test_edited_output_and_saves_require_force(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    struct pty *pty = pty_start(
        nullptr, "bodyhop hall.map --turns --write world --record recording");
    pty_expect_text(pty, "#.@....>#");
    pty_send_and_expect(pty, "xhhrxd", "...@...>#");
    pty_quit_game(pty);
    assert_requires_force("--write", "world");
    assert_requires_force("--record", "recording");

    pty = pty_start(nullptr, "bodyhop hall.map --turns");
    pty_expect_text(pty, "#.@....>#");
    pty_send_and_expect(pty, "d", "#..@...>#");
    pty_quit_game(pty);
    assert_requires_force("--write", "state/bodyhop/saves/map-hall-2.save");

    /* Playing a custom level does not mark it as edited. */
    for (int i = 0; i < 2; i++)
        assert_run_result(RUN("world", "--headless", "--write", "result"), 0,
                          "\"won\"");
}

static void test_world_with_comments_requires_force(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    RUN("hall.map", "--headless", "--write", "world");
    assert_run_result(
        run_shell("echo '  ; my comment' >>world && ln world link"), 0, "");
    assert_requires_force("--write", "world");
    assert_run_result(RUN("world", "--headless", "--write", "link"), 2,
                      "comments");
    assert_run_result(run_shell("bodyhop - --headless --write world <world"), 2,
                      "comments");
    assert_non_null(strstr(read_text_file("world"), "my comment"));
}

static void test_printed_grid_with_several_players_loads(void **)
{
    static const char *const games[] = {"--level 8", "arena"};
    for (int i = 0; i < COUNT_OF(games); i++)
        assert_run_result(run_shell("bodyhop %s --seed 1 --print >grid && "
                                    "bodyhop grid --print | grep -c @",
                                    games[i]),
                          0, "1\n");
}

static void test_interactive_run_replaces_no_output(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    RUN("hall.map", "--headless", "--write", "world", "--record", "recording");
    const char *expected = run_shell("cksum world recording")->output;
    const char *const arguments[] = {"hall.map --write world",
                                     "--record recording"};
    for (size_t i = 0; i < sizeof arguments / sizeof *arguments; i++) {
        struct pty *pty = pty_start(nullptr, "bodyhop %s", arguments[i]);
        pty_expect_text(pty, "the file exists");
        assert_int_equal(pty_wait_for_exit(pty), 1);
    }
    assert_string_equal(run_shell("cksum world recording")->output, expected);
}

static void test_aliases_of_one_new_file_create_nothing(void **)
{
    assert_run_result(
        run_shell("ln -s new link; bodyhop --headless --write link "
                  "--record ./new"),
        2, "the same file");
    assert_int_not_equal(access("new", F_OK), 0);
}

static void test_rejected_command_does_not_affect_running_game(void **)
{
    static const char *const commands[] = {
        "bodyhop --write missing/x", "bodyhop --record missing/x",
        "bodyhop --bot b=cat", "env TERM=dumb bodyhop",
        "bodyhop --resume --record my.map"};
    write_text_file("my.map", CORRIDOR_MAP);
    struct pty *running = pty_start(nullptr, "bodyhop --seed 1 --turns");
    pty_expect_text(running, "lives 3");
    pty_send_and_expect(running, "RR", "lives 2");
    pty_quit_game(running);
    running = pty_start(nullptr, "bodyhop --turns");
    pty_expect_text(running, "lives 2");
    const char *const list_saves =
        "ls -l --full-time state/bodyhop/saves/*.save";
    const char *expected = run_shell("%s", list_saves)->output;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        assert_in_range(
            pty_wait_for_exit(pty_start(nullptr, "%s", commands[i])), 1, 2);
        assert_string_equal(run_shell("%s", list_saves)->output, expected);
    }
    pty_send_and_expect(running, "R", "Give up a life");
    pty_send_and_expect(running, "n", "lives 2");
    pty_quit_game(running);
    assert_null(strstr(running->output, "resumed elsewhere"));
    assert_string_equal(read_text_file("my.map"), CORRIDOR_MAP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_unrelated_file_requires_force),
        RUN_TEST(test_headless_run_replaces_only_its_own_output),
        PTY_TEST(test_edited_output_and_saves_require_force),
        RUN_TEST(test_world_with_comments_requires_force),
        RUN_TEST(test_printed_grid_with_several_players_loads),
        PTY_TEST(test_interactive_run_replaces_no_output),
        RUN_TEST(test_aliases_of_one_new_file_create_nothing),
        PTY_TEST(test_rejected_command_does_not_affect_running_game)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
