/* Tests of allocation failure. */
#include "base/alloc.h"
#include "support/run.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void simulate_screen_clear(void)
{
    fputs("cleared\n", stderr);
}

static void test_out_of_memory_message_follows_exit_handlers(void **)
{
    fflush(nullptr);
    const pid_t child = fork();
    if (!child && freopen("stderr.txt", "w", stderr)) {
        atexit(simulate_screen_clear);
        alloc_resize(nullptr, SIZE_MAX, 2);
    }
    if (!child)
        _exit(0);
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(WEXITSTATUS(status), 1);
    assert_string_equal(read_text_file("stderr.txt"),
                        "cleared\nbodyhop: out of memory\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_out_of_memory_message_follows_exit_handlers)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
