/* Golden state hashes, which must not depend on the compiler or on
 * optimizations. */
#include "support/run.h"
#include "support/test.h"

#include "base/alloc.h"

static void test_fixed_runs_match_golden_hashes(void **)
{
    static const struct {
        const char *hash, *arguments;
    } runs[] = {
        {"8a1497ef9d492e60", ""},
        {"02ed0df1c3b6c788", "keep"},
        {"e9d350bec3abf748", "yard"},
        {"9f3729e06f35f810", "meadow --ticks=3000"},
        {"96916d067d78a4ba", "outbreak --ticks=3000"},
        {"a1ccd3fdf763b406", "flock --ticks=300"},
        {"0fbd35fa6f9d4114", "minds --ticks=600"},
        {"e627e7dfd8a53ae1", "maze --fog"},
        {"febe5f1d809c3496",
         "yard --spawn=rat=400 --spawn=zombie=200 "
         "--mind=all=wander --mind=player=wander --ticks=300"},
    };
    for (int i = 0; i < COUNT_OF(runs); i++)
        assert_run_result(
            run_shell("bodyhop --headless --seed=3 %s", runs[i].arguments), 0,
            runs[i].hash);
}

static void test_mind_of_an_absent_species_affects_the_hash(void **)
{
    write_text_file("map", "@.\n");
    assert_string_not_equal(
        RUN("map", "--headless", "--seed=1", "--ticks=0")->output,
        RUN("map", "--headless", "--seed=1", "--ticks=0", "--mind=rat=sway")
            ->output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_fixed_runs_match_golden_hashes),
        RUN_TEST(test_mind_of_an_absent_species_affects_the_hash),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
