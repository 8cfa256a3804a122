/* Files written by each release, which every later one must load without data
 * loss. Never regenerate them; add a directory for each new release. */
#include "support/pty.h"
#include "support/test.h"

#include <string.h>

static void copy_fixtures(const char *version)
{
    assert_run_result(run_shell("cp \"$BODYHOP_SOURCE\"/tests/fixtures/%s/* . "
                                "&& mkdir -p state/bodyhop/saves",
                                version),
                      0, "");
}

/* Rewriting `save_path` may add lines, but must keep every line except the
 * header and the checksum. */
static void assert_rewrite_preserves_lines(const char *save_path)
{
    assert_run_result(RUN(save_path, "--print", "--write", "again"), 0, "");
    assert_string_equal(
        run_shell("sed 1d %s | grep -v '^check' | grep -vxFf again", save_path)
            ->output,
        "");
}

static void test_saves_load_without_data_loss(void **)
{
    copy_fixtures("1.0");
    assert_rewrite_preserves_lines("dungeon-1.save");
    assert_rewrite_preserves_lines("map-meadow-1.save");
    assert_string_equal(RUN("dungeon-1.save", "--print")->output,
                        read_text_file("dungeon-1.grid"));
}

static void test_dungeon_save_resumes(void **)
{
    copy_fixtures("1.0");
    run_shell("cp dungeon-1.save state/bodyhop/saves");
    struct pty *pty = pty_start(nullptr, "bodyhop");
    pty_expect_text(pty, "Resumed");
    pty_expect_text(pty, "depth 4");
}

static void test_dungeon_save_can_be_won(void **)
{
    copy_fixtures("1.0");
    struct run *run = RUN("dungeon-1.save", "--headless");
    assert_run_result(run, 0, "\"outcome\":\"won\",\"depth\":8");
    assert_run_result(
        run, 0, "\"themes\":[\"Cellars\",\"Rift\",\"Works\",\"Cistern\",");
}

static void assert_replay_matches_grid(const char *name, int ticks)
{
    const struct run *run =
        RUN("--replay", format_test_string("%s.recording", name), "--print",
            "--ticks", "1000000");
    assert_non_null(strstr(run->error_output,
                           format_test_string("ends at tick %d\n", ticks)));
    assert_string_equal(run->output,
                        read_text_file(format_test_string("%s.grid", name)));
}

static void test_recordings_replay_to_last_tick(void **)
{
    copy_fixtures("1.0");
    assert_replay_matches_grid("dungeon", 2500);
    assert_replay_matches_grid("pantry", 584);
}

static void test_scores_load_without_data_loss(void **)
{
    copy_fixtures("1.0");
    run_shell("cp scores state/bodyhop");
    /* Columns 9, 10 and 13, the difficulty, version and name, are new. */
    assert_run_result(
        run_shell(
            "bodyhop --scores | awk '{ $9 = $10 = $13 = \"\"; print }' | "
            "awk '{ $1 = $1; print }' "
            ">actual && awk '{ $1 = $1; print }' scores.table | diff - actual"),
        0, "");
    assert_string_equal(
        run_shell("bodyhop --scores | awk 'NR > 1 { print $10 }'")->output,
        "1.0\n1.0\n1.0\n");
}

static void test_2_0_files_load_without_data_loss(void **)
{
    copy_fixtures("2.0");
    assert_rewrite_preserves_lines("dungeon-1.save");
    assert_rewrite_preserves_lines("map-puzzles-1.save");
    assert_rewrite_preserves_lines("chase.world");
    assert_rewrite_preserves_lines("flood.world");
    assert_rewrite_preserves_lines("raid.world");
    assert_rewrite_preserves_lines("siege.world");
    assert_string_equal(RUN("dungeon-1.save", "--print")->output,
                        read_text_file("dungeon-1.grid"));
    assert_replay_matches_grid("dungeon", 1800);
    assert_replay_matches_grid("arena", 600);
    run_shell("cp scores state/bodyhop");
    assert_string_equal(RUN("--scores")->output,
                        read_text_file("scores.table"));
}

static void test_2_0_saves_can_be_won(void **)
{
    copy_fixtures("2.0");
    assert_run_result(RUN("dungeon-1.save", "--headless"), 0,
                      "\"outcome\":\"won\",\"depth\":8");
    assert_run_result(RUN("map-puzzles-1.save", "--headless"), 0,
                      "\"outcome\":\"won\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_saves_load_without_data_loss),
        PTY_TEST(test_dungeon_save_resumes),
        RUN_TEST(test_dungeon_save_can_be_won),
        RUN_TEST(test_recordings_replay_to_last_tick),
        RUN_TEST(test_scores_load_without_data_loss),
        RUN_TEST(test_2_0_files_load_without_data_loss),
        RUN_TEST(test_2_0_saves_can_be_won)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
