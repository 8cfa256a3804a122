/* Tests --lobby and the shared scores through the real program. */
#include "support/pty.h"

#define LOBBY "bodyhop --lobby --share-dir games --name %s"

static struct pty *open_lobby(const char *name)
{
    run_shell("mkdir -p games");
    struct pty *pty = pty_start(nullptr, LOBBY, name);
    pty_expect_text(pty, format_test_string("welcome, %s", name));
    return pty;
}

/* Selects the item `label`, which must not be above the current selection. */
static void select_item(struct pty *pty, const char *label)
{
    const int target_row =
        pty_expect_text(pty, format_test_string(" %s  ", label)).y;
    for (int row = pty_expect_text(pty, "> ").y; row < target_row; row++)
        pty_send_keys(pty, "j");
    pty_send_keys(pty, "\r");
}

static void leave_game(struct pty *pty)
{
    pty_send_and_expect(pty, "qq", "welcome");
}

static void wait_until_servers_exit(void)
{
    wait_until_command_succeeds(
        "! find games -name '*.socket' -o -name '*.lock' | grep -v scores");
}

static void test_own_game_can_be_watched_but_not_joined(void **)
{
    struct pty *ann = open_lobby("ann");
    struct pty *bob = open_lobby("bob");
    select_item(ann, "continue");
    pty_expect_text(ann, "depth 1");
    select_item(bob, "join");
    pty_expect_text(bob, "together");
    assert_false(point_is_valid(pty_find_text(bob, "ann")));
    pty_send_and_expect(bob, "q", "welcome");
    select_item(bob, "watch");
    pty_expect_text(bob, "Watch a game");
    select_item(bob, "ann");
    pty_expect_text(bob, "watching ann");
    leave_game(ann);
    pty_expect_text(bob, "the last player has left");
    pty_send_keys(ann, "q");
    assert_int_equal(pty_wait_for_exit(ann), 0);
    pty_expect_restored(ann);
    wait_until_servers_exit();
}

static void test_new_game_replaces_save_only_after_confirmation(void **)
{
    static const char seed_command[] = "grep ^seed games/dungeon/ann.save";
    struct pty *ann = open_lobby("ann");
    select_item(ann, "new game");
    pty_expect_text(ann, "depth 1");
    leave_game(ann);
    wait_until_servers_exit();
    const char *seed =
        assert_run_result(run_shell(seed_command), 0, "seed")->output;
    pty_send_and_expect(ann, "\r", "unfinished dungeon");
    pty_send_and_expect(ann, "\r", "welcome");
    assert_string_equal(run_shell(seed_command)->output, seed);
    pty_send_and_expect(ann, "\r", "unfinished dungeon");
    pty_send_and_expect(ann, "j\r", "depth 1");
    leave_game(ann);
    wait_until_servers_exit();
    assert_string_not_equal(
        assert_run_result(run_shell(seed_command), 0, "seed")->output, seed);
}

static void test_daily_score_is_shared_with_its_name(void **)
{
    struct pty *ann = open_lobby("ann");
    select_item(ann, "daily");
    pty_expect_text(ann, "lives 3");
    pty_send_and_expect(ann, "RR", "lives 2");
    pty_send_and_expect(ann, "RR", "lives 1");
    pty_send_and_expect(ann, "RR", "gave up");
    leave_game(ann);
    struct pty *bob = open_lobby("bob");
    select_item(bob, "scores");
    assert_int_equal(pty_expect_text(bob, "ann ").y,
                     pty_expect_text(bob, "Today's").y + 1);
    assert_run_result(RUN("--scores", "--share-dir", "games"), 0,
                      "\nToday's dungeon:\nrank");
    assert_run_result(
        run_shell("bodyhop --scores --share-dir games | grep -c ' ann$'"), 0,
        "2\n");
    assert_run_result(RUN("--scores"), 0, "No scores yet");
    wait_until_servers_exit();
}

static void test_arena_players_replace_pilots(void **)
{
    struct pty *players[] = {open_lobby("ann"), open_lobby("bob")};
    for (int i = 0; i < 2; i++) {
        select_item(players[i], "join");
        pty_expect_text(players[i], "Join a game");
        select_item(players[i], "arena");
        pty_expect_text(players[i], "rank 1");
    }
    pty_expect_text(players[1], "Players: ann, bob, pilot-3, pilot-4.");
    for (int i = 0; i < 2; i++)
        leave_game(players[i]);
    wait_until_servers_exit();
}

static void test_directories_are_writable_by_the_group(void **)
{
    run_shell("mkdir -m 770 games");
    struct pty *ann =
        pty_start(nullptr, "sh -c 'umask 022; exec " LOBBY "'", "ann");
    select_item(ann, "tutorial");
    pty_expect_text(ann, "Shared game");
    leave_game(ann);
    wait_until_servers_exit();
    assert_string_equal(run_shell("ls -ld games/*/ | cut -c1-10")->output,
                        "drwxrwx--T\ndrwxrwx---\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_own_game_can_be_watched_but_not_joined),
        PTY_TEST(test_new_game_replaces_save_only_after_confirmation),
        PTY_TEST(test_daily_score_is_shared_with_its_name),
        PTY_TEST(test_arena_players_replace_pilots),
        PTY_TEST(test_directories_are_writable_by_the_group),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
