/* A real OpenSSH server on 127.0.0.1, for one test. */
#ifndef TESTS_SSHD_H
#define TESTS_SSHD_H

#include "run.h"

#define SSHD_TEST(test)                                                        \
    cmocka_unit_test_setup_teardown(test, run_setup, sshd_teardown)

/* Starts the server, with its keys and configuration in the test directory.
 * "ssh -F ssh_config server" then logs in with the test's HOME, PATH and
 * XDG_STATE_HOME. Calls sshd_skip() on failure. */
void sshd_start(void);

/* Generates a key and authorizes it with options. "ssh -F ssh_config NAME" then
 * logs in with that key. */
void sshd_add_key(const char *name, const char *options);

/* Skips the test with reason, or fails it if the environment has CI=true. */
void sshd_skip(const char *reason);

void sshd_stop(void);

/* Calls sshd_stop(), then run_teardown(). */
int sshd_teardown(void **state);

#endif
