/* Tests goals and campaigns on a terminal: the displayed status, and the
 * persistence of progress and edits. */
#include "support/pty.h"
#include "support/test.h"

#include <unistd.h>

#define LEVEL(directives, row)                                                 \
    "bodyhop 1\n" directives "\ngrid\n" row "\n~###~\nend\n"
#define CAMPAIGN                                                               \
    LEVEL("title One\nlives 2", "#@*>#")                                       \
    LEVEL("title Two\nlose timeout=1", "#@.>#")                                \
    LEVEL("title Three\nwin gems", "#@.*#")
#define EDITED_ROW "~.##~"

static struct pty *start_game(const char *arguments, const char *status)
{
    struct pty *pty = pty_start(nullptr, "bodyhop --turns %s", arguments);
    pty_expect_text(pty, status);
    return pty;
}

static struct pty *start_campaign(const char *options)
{
    write_text_file("c.world", CAMPAIGN);
    return start_game(format_test_string("c.world %s", options), "level 1/3");
}

static void erase_wall_below_start(struct pty *pty)
{
    pty_send_and_expect(pty, "xjr", EDITED_ROW);
    pty_send_keys(pty, "x");
    pty_expect_absent(pty, "At 1,1");
}

static void test_save_contains_every_level(void **)
{
    struct pty *pty = start_campaign("");
    pty_send_and_expect(pty, "dd", "You lose after 0:01.");
    pty_send_and_expect(pty, "d", "#.@>#");
    pty_quit_game(pty);
    assert_int_equal(unlink("c.world"), 0);

    pty = start_game("--resume", "#.@>#");
    pty_send_and_expect(pty, "R", "again?");
    pty_send_and_expect(pty, "R", "#@.>#");
    pty_send_and_expect(pty, "dd", "#@.*#");
    pty_send_and_expect(pty, "dd", "You won! You took every gem.");
    pty_expect_text(pty, "Level 3 of 3. Score 420.");
    pty_send_and_expect(pty, "\r", "level 1/3  lives 2  gems 0/1");
}

static void test_loss_keeps_the_level_reached(void **)
{
    struct pty *pty = start_campaign("");
    pty_send_and_expect(pty, "dd", "time 0:01");
    pty_send_and_expect(pty, "dadadadada",
                        "You lost. Time ran out after 0:01.");
    pty_quit_game(pty);
    pty = start_game("--resume", "#@.>#");
    pty_expect_text(pty, "2/3");
    pty_send_and_expect(pty, "dd", "#@.*#");
}

static void test_edits_persist_after_level_change(void **)
{
    struct pty *pty = start_campaign("");
    erase_wall_below_start(pty);
    pty_send_and_expect(pty, "dd", "#@.>#");
    pty_send_and_expect(pty, "d<", "#@.>#");
    pty_send_and_expect(pty, "<", "Nothing earlier is kept.");
    pty_quit_game(pty);

    pty = start_game("--resume", "#@.>#");
    pty_send_and_expect(pty, "dd", "#@.*#");
    pty_send_and_expect(pty, "dd", "You won!");
    pty_send_and_expect(pty, "\r", "#@*>#");
    pty_expect_text(pty, EDITED_ROW);
}

static void test_write_in_place_keeps_every_level(void **)
{
    struct pty *pty = start_campaign("--write c.world --force");
    erase_wall_below_start(pty);
    pty_send_and_expect(pty, "dd", "#@.>#");
    erase_wall_below_start(pty);
    pty_quit_game(pty);
    assert_run_result(RUN("c.world", "--print"), 0, "#@*>#\n" EDITED_ROW);
    assert_run_result(RUN("c.world", "--print", "--level", "2"), 0,
                      "#@.>#\n" EDITED_ROW);
    assert_run_result(RUN("c.world", "--headless"), 0,
                      "\"score\":420,\"gems\":2,\"lives\":2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_save_contains_every_level),
        PTY_TEST(test_loss_keeps_the_level_reached),
        PTY_TEST(test_edits_persist_after_level_change),
        PTY_TEST(test_write_in_place_keeps_every_level),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
