/* cmocka and its prerequisite headers. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include "world/ruleset.h" /* before cmocka defines error_set() */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

/* The bootstrap script prints each `reason` after the test summary. */
#define SKIP(reason) (print_message("skipped: %s\n", reason), skip())

/* Asserts that `file` is not null, and returns it. */
static inline FILE *assert_file_open(FILE *file)
{
    assert_non_null(file);
    if (!file)
        abort(); /* cmocka's failure path is not declared noreturn */
    return file;
}

static inline const struct ruleset *get_builtin_rules(void)
{
    static struct ruleset rules;
    if (!rules.species_count)
        ruleset_init(&rules);
    return &rules;
}

#endif
