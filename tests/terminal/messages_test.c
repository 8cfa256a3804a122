/* Tests that hints and messages are displayed completely and are accurate. */
#include "support/pty.h"

#include <signal.h>
#include <string.h>

#define MARKS_WORLD                                                            \
    "bodyhop 1\nhint cafe\u0301 สวัสดี 漢\u0301 END\nlabel 0,0 \u0302o\u0308\n"  \
    "grid\n#####\n#@.>#\nend\n"

static void test_combining_marks_are_drawn(void **)
{
    struct pty *pty = pty_start_world(&(struct pty_config){.locale = "C.UTF-8"},
                                      MARKS_WORLD, "");
    pty_expect_bytes(pty, 0, "cafe\u0301 สวัสดี 漢\u0301 END");
    pty_expect_bytes(pty, 0, " \u0302o\u0308");
    const int row = pty_expect_text(pty, "cafe").y;
    assert_int_equal(pty_get_cell(pty, point_make(3, row)).chars[1], 0x301);
    assert_int_equal(pty_get_cell(pty, point_make(13, row)).chars[0], 'E');
}

static void test_combining_marks_are_omitted_in_ascii(void **)
{
    struct pty *pty = pty_start_world(nullptr, MARKS_WORLD, "");
    pty_expect_text(pty, "cafe ???? ?? END");
    assert_null(strstr(pty->output, "\u0301"));
}

static void test_all_hints_at_one_position_are_shown(void **)
{
    struct pty *pty = pty_start_world(nullptr,
                                      "bodyhop 1\nhint FIRST\nhint 5,0 THIRD\n"
                                      "hint SECOND\nhint 5,0 FOURTH\n"
                                      "grid\n#@......>#\nend\n",
                                      "--turns");
    assert_int_equal(pty_expect_text(pty, "FIRST").y + 1,
                     pty_expect_text(pty, "SECOND").y);
    pty_send_and_expect(pty, "dd", "THIRD");
    pty_expect_text(pty, "FOURTH");
    pty_expect_absent(pty, "SECOND");
    pty_send_and_expect(pty, "m", "Messages");
    pty_expect_text(pty, "SECOND");
    pty_expect_text(pty, "FOURTH");
}

static void test_death_stays_on_screen_below_hints(void **)
{
    struct pty *pty =
        pty_start_world(nullptr,
                        "bodyhop 1\nhint FIRST\nhint SECOND\nmechanics "
                        "mercy=yes\n"
                        "actor human 1,0 health=1\nactor wasp 0,0 mind=guard\n"
                        "grid\nw@#\n*#>\nend\n",
                        "--turns");
    pty_send_and_expect(pty, ".", "kills your human");
    pty_send_and_expect(pty, "s", "You take a gem");
    assert_non_null(strstr(pty_get_screen_text(pty), "kills your human"));
}

static void test_hop_advice_depends_on_player_species(void **)
{
    pty_send_and_expect(
        pty_start_world(nullptr, "#@.M.>#R#Z#\n", "--turns"), "e",
        "The monster is too strong: weaken it as a robot or a zombie.");
    pty_send_and_expect(pty_start_world(nullptr, "#@.Z.>#\n", "--turns"), "e",
                        "The zombie is too strong: hurt or daze it first.");
}

/* SIGSTOP simulates CPU starvation by other processes. */
static void test_cpu_starvation_is_not_reported_as_slow_world(void **)
{
    struct pty *pty =
        pty_start_world(nullptr, "#@....#\n", "--mind player=wander --seed 1");
    pty_send_and_expect(pty, "-", "x1/2");
    /* The rate sample has started once the timer has run a tick. */
    const struct point origin = pty_find_text(pty, "@");
    PTY_WAIT_UNTIL(pty, !point_is_equal(pty_find_text(pty, "@"), origin));
    assert_int_equal(kill(pty->pid, SIGSTOP), 0);
    pty_read_for(pty, 1100); /* longer than the one-second sample */
    assert_int_equal(kill(pty->pid, SIGCONT), 0);
    pty_expect_bytes(pty, 0, "slow:");
    pty_send_and_expect(pty, "m", "Messages");
    pty_expect_text(pty, ", seed ");
    assert_null(strstr(pty_get_screen_text(pty), "cannot run so fast"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_combining_marks_are_drawn),
        PTY_TEST(test_combining_marks_are_omitted_in_ascii),
        PTY_TEST(test_all_hints_at_one_position_are_shown),
        PTY_TEST(test_death_stays_on_screen_below_hints),
        PTY_TEST(test_hop_advice_depends_on_player_species),
        PTY_TEST(test_cpu_starvation_is_not_reported_as_slow_world),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
