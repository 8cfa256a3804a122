/* Rule minds in options, recordings and written worlds, through the real
 * program. */
#include "support/run.h"
#include "support/test.h"

/* At tick 10 the player leaves the human, which changes minds, for the rat. */
#define HOP_WORLD                                                              \
    "bodyhop 1\nseed 1\n"                                                      \
    "rule still -> press=\n"                                                   \
    "rule east phase=10-10/999 -> press=H\n"                                   \
    "rule east !phase=0-9/999 -> press=R\n"                                    \
    "mind rat=still\nmind human=still\n"                                       \
    "grid\n@.r._.>\nend\n"

static void test_options_name_a_rule_mind(void **)
{
    write_text_file("hop.world", HOP_WORLD);
    assert_run_result(
        assert_run_result(RUN("hop.world", "--headless", "--mind=player=east"),
                          0, "\"outcome\":\"won\""),
        0, "\"species\":\"rat\",\"mind\":\"east\"");
    assert_run_result(RUN("hop.world", "--headless", "--player=ann=east"), 0,
                      "{\"name\":\"ann\",\"mind\":\"east\"");
    assert_run_result(RUN("hop.world", "--headless", "--mind=rat=west"), 2,
                      ", still, east");
}

static void test_recording_and_written_world_carry_rules(void **)
{
    write_text_file("hop.world", HOP_WORLD);
    assert_run_result(
        run_shell("sed -i '2a mind player=east' hop.world && "
                  "bodyhop hop.world --headless --ticks 14 --record rec "
                  "--write half.world && rm hop.world"),
        0, "\"outcome\":\"running\"");
    assert_string_equal(RUN("--replay", "rec", "--headless", "--print")->output,
                        "h..@_.>\n");
    assert_run_result(assert_run_result(RUN("half.world", "--headless"), 0,
                                        "\"outcome\":\"won\""),
                      0, "\"mind\":\"east\"");
}

static void test_rule_mind_cannot_take_name_of_bot(void **)
{
    write_text_file("hop.world", HOP_WORLD);
    assert_run_result(
        RUN("hop.world", "--headless", "--bot=east=cat"), 1,
        "hop.world:4:6: mind name 'east' is already in use by a bot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_options_name_a_rule_mind),
        RUN_TEST(test_recording_and_written_world_carry_rules),
        RUN_TEST(test_rule_mind_cannot_take_name_of_bot),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
