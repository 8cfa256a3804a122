/* Runs the bodyhop binary without a terminal, in a temporary directory. */
#ifndef TESTS_RUN_H
#define TESTS_RUN_H

#include "base/error.h"

#include <sys/types.h>

/* Every pointer that these functions return is valid until run_teardown(). */
struct run {
    pid_t pid;
    int status; /* exit status, or 128 + N after signal N */
    const char *output, *error_output;
};

/* cmocka fixtures that create and remove a temporary working directory, which
 * is also $HOME. Saves go to its state/bodyhop, and the binary's directory is
 * first in $PATH. */
int run_setup(void **state);
int run_teardown(void **state);

#define RUN_TEST(test)                                                         \
    cmocka_unit_test_setup_teardown(test, run_setup, run_teardown)

/* RUN("hall.map", "--headless") runs bodyhop to completion with empty stdin. */
#define RUN(...) RUN_WITH_INPUT("", __VA_ARGS__)
#define RUN_WITH_INPUT(input, ...)                                             \
    run_wait_for_exit(run_start_process(                                       \
        input, (const char *[]){"bodyhop", __VA_ARGS__, nullptr}))

/* Starts `arguments` in a new session with `input` on stdin. SIGALRM kills it
 * after two minutes. */
struct run *run_start_process(const char *input, const char *const *arguments);
struct run *run_wait_for_exit(struct run *run);

/* Runs the formatted command with sh and waits for it to exit. */
[[gnu::format(printf, 1, 2)]]
struct run *run_shell(const char *format, ...);

/* Retries `command` until it exits with 0; fails the test after one minute. */
void wait_until_command_succeeds(const char *command);

/* Asserts that `run` exited with `status` and that its stdout or stderr
 * contains `text`. Returns `run`. */
struct run *assert_run_result(struct run *run, int status, const char *text);

/* Returns the value of the first JSON field `name` in `summary`. */
double get_json_number(const char *summary, const char *name);

void write_text_file(const char *path, const char *text);
const char *read_text_file(const char *path);
[[gnu::format(printf, 1, 2)]]
const char *format_test_string(const char *format, ...);

#endif
