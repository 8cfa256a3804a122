/* Runs each seed in a worker process and prints the results in seed order. */
#ifndef BATCH_WORKER_POOL_H
#define BATCH_WORKER_POOL_H

#include "batch/batch.h"

[[nodiscard]] batch_command batch_run_seeds;

#endif
