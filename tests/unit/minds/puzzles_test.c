/* Tests that the pilot wins each built-in puzzle map, using at least the
 * intended number of hops. */
#include "support/run.h"
#include "support/test.h"

#include "base/alloc.h"

#include <string.h>

static void test_pilot_wins_each_puzzle_with_required_hops(void **)
{
    static const struct {
        const char *name;
        int hops;
    } maps[] = {{"tutorial", 4}, {"pantry", 3}, {"ferry", 2},
                {"foundry", 4},  {"crypt", 4},  {"keep", 8}};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        assert_run_result(RUN(maps[i].name, "--check"), 0, "can be won");
        const struct run *run =
            RUN(maps[i].name, "--headless", "--seeds", "1-10");
        int line_count = 0;
        for (const char *line = run->output; *line;
             line = strchr(line, '\n') + 1) {
            assert_memory_equal(strstr(line, "\"outcome\":"),
                                "\"outcome\":\"won\"", 15);
            assert_true(get_json_number(line, "hops") >= maps[i].hops);
            line_count++;
        }
        assert_int_equal(line_count, 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_pilot_wins_each_puzzle_with_required_hops),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
