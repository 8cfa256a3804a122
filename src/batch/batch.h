/* The headless front end. It never writes saves or scores. Each command returns
 * an exit status; on failure, `error` holds a message to print, or is empty if
 * one was already printed. */
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "game/setup.h"

constexpr int BATCH_MAX_JOBS = 512;

struct batch_config {
    int64_t tick_limit;       /* UNSET selects a default for the map */
    int64_t summary_interval; /* in ticks; 0 for none */
    bool should_print_grid;   /* instead of the summary */
    uint64_t first_seed, last_seed;
    int64_t job_count;
};

struct run_context;
typedef enum exit_status batch_command(const struct run_context *run,
                                       struct error *error);

[[nodiscard]] batch_command batch_run_single, batch_check_map;

/* Opens `config->map`, and runs `command` on it. */
[[nodiscard]] enum exit_status
batch_run_command(batch_command *command, const struct game_config *config,
                  const struct batch_config *batch, struct error *error);
[[nodiscard]] enum exit_status
batch_print_replay(const char *path, const struct game_config *config,
                   const struct batch_config *batch, struct error *error);

#endif
