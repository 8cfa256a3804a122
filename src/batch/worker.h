/* A worker process. All workers read job indexes from one shared pipe, which
 * balances the load, and each writes results to its own pipe. */
#ifndef BATCH_WORKER_H
#define BATCH_WORKER_H

#include "batch/run.h"

/* The offset of a seed from `first_seed`. */
typedef uint64_t job_index;

struct job_result {
    job_index job;
    enum exit_status status; /* a failure ends the batch */
    struct run_result run;
    size_t output_size, error_output_size;
    char *text; /* stdout, then stderr; nullptr if no result */
};

/* Runs `run_template` with the seed of each job read from `job_fd`, until
 * either pipe closes. */
void worker_run_jobs(const struct run_context *run_template, int job_fd,
                     int result_pipe);

/* Blocks until a complete result is read. Returns false if the worker has
 * exited. */
[[nodiscard]] bool worker_read_result(int result_pipe,
                                      struct job_result *result);

#endif
