/* Tests of text sanitizing and number parsing. */
#include "base/alloc.h"
#include "base/text.h"
#include "support/test.h"

static void test_sanitize_replaces_controls_and_invalid_bytes(void **)
{
    static const char *const cases[][3] = {
        /* input, expected with UTF-8, expected with ASCII */
        {"plain", "plain", "plain"},
        {"a\033[2Jb\n\177", "a?[2Jb??", "a?[2Jb??"},
        {"é█", "é█", "??"},
        {"\xc2\x9bm", "?m", "?m"},
        {"\x9bm\xe2\x96", "?m??", "?m??"},
        {"\xc0\x9b", "??", "??"},
        {"a\u200fb\u2028", "a?b?", "a?b?"},
    };
    char sanitized[16];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(
            text_sanitize(sanitized, sizeof sanitized, cases[i][0], true),
            cases[i][1]);
        assert_string_equal(
            text_sanitize(sanitized, sizeof sanitized, cases[i][0], false),
            cases[i][2]);
    }
    assert_string_equal(text_sanitize(sanitized, 6, "███", true), "█");
}

static void test_parsers_reject_malformed_and_out_of_range_numbers(void **)
{
    static const char *const invalid_inputs[] = {"",
                                                 "-",
                                                 " 1",
                                                 "1 ",
                                                 "+1",
                                                 "1x",
                                                 "0x1",
                                                 "1.0",
                                                 "101",
                                                 "-6",
                                                 "18446744073709551617"};
    int64_t number;
    uint64_t seed;
    int x;
    int y;
    for (int i = 0; i < COUNT_OF(invalid_inputs); i++)
        assert_false(parse_int64(invalid_inputs[i], -5, 100, &number));
    assert_true(parse_int64("-5", -5, 100, &number) && number == -5);
    assert_true(parse_uint64("18446744073709551615", &seed) &&
                seed == UINT64_MAX);
    assert_false(parse_uint64("18446744073709551616", &seed));
    assert_false(parse_uint64("-1", &seed));
    assert_true(parse_int_pair("3,04", 0, 9, &x, &y) && x == 3 && y == 4);
    assert_false(parse_int_pair("3,4,5", 0, 9, &x, &y));
    assert_false(parse_int_pair("3", 0, 9, &x, &y));
}

static void test_format_int64_matches_printf(void **)
{
    static const int64_t numbers[] = {0, 9, 10, -1, -100, INT64_MAX, INT64_MIN};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        char actual[TEXT_INT64_SIZE + 1];
        char expected[sizeof actual];
        *format_int64(actual, numbers[i]) = '\0';
        snprintf(expected, sizeof expected, "%jd", (intmax_t)numbers[i]);
        assert_string_equal(actual, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_format_int64_matches_printf),
        cmocka_unit_test(test_sanitize_replaces_controls_and_invalid_bytes),
        cmocka_unit_test(
            test_parsers_reject_malformed_and_out_of_range_numbers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
