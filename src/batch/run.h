/* One headless run: load, simulate and print. */
#ifndef BATCH_RUN_H
#define BATCH_RUN_H

#include "batch/batch.h"
#include "batch/standings.h"

struct run_context {
    const struct game_config *config;
    const struct batch_config *batch;
    const struct source *source;
    FILE *output, *error_output;
    bool should_print_warnings; /* from loading the map */
    /* If true, displays progress; if false, diagnostics include the seed. */
    bool is_single_run;
};

/* Initializes `game`, loads `run->source` into it, and validates `run->config`.
 * The caller frees `game` even after a failure. */
[[nodiscard]] enum exit_status run_load_game(const struct run_context *run,
                                             struct game *game,
                                             struct load_report *report,
                                             struct error *error);

/* A bot failure sets `result->outcome` to OUTCOME_ERROR and is printed to
 * `error_output`; it does not affect the returned status. An interrupted run
 * produces no further output. */
[[nodiscard]] enum exit_status run_execute(const struct run_context *run,
                                           struct run_result *result,
                                           struct error *error);

#endif
