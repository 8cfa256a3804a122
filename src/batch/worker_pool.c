#include "batch/worker_pool.h"

#include "base/pipe.h"
#include "batch/interrupt.h"
#include "batch/progress_meter.h"
#include "batch/worker.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Maximum number of jobs issued but not yet printed. That many job indexes fit
 * in a 4096-byte pipe, so issuing one never blocks. */
constexpr int MAX_OUTSTANDING_JOBS = 512;

struct worker_pool {
    int worker_count;
    pid_t pids[BATCH_MAX_JOBS];
    struct pollfd result_pipes[BATCH_MAX_JOBS];
    int job_pipe[2];

    job_index last_job;
    uint64_t issued_count, finished_count, printed_count;
    struct standings standings;
    /* Ring buffer indexed by job. */
    struct job_result pending_results[MAX_OUTSTANDING_JOBS];
    struct progress_meter meter;
};

static bool spawn_worker(struct worker_pool *pool,
                         const struct run_context *run_template)
{
    int result_pipe[2];
    if (!pipe_open(&result_pipe[0], &result_pipe[1]))
        return false;
    const pid_t pid = fork();
    if (pid == 0) {
        for (int i = 0; i < pool->worker_count; i++)
            close(pool->result_pipes[i].fd);
        close(pool->job_pipe[1]);
        close(result_pipe[0]);
        worker_run_jobs(run_template, pool->job_pipe[0], result_pipe[1]);
        /* The pool's SIGTERM must not interrupt a system call in exit(). */
        signal(SIGTERM, SIG_IGN);
        exit(EXIT_SUCCESS);
    }
    close(result_pipe[1]);
    if (pid < 0) {
        close(result_pipe[0]);
        return false;
    }
    pool->pids[pool->worker_count] = pid;
    pool->result_pipes[pool->worker_count++] =
        (struct pollfd){.fd = result_pipe[0], .events = POLLIN};
    return true;
}

static void stop_workers(struct worker_pool *pool)
{
    close(pool->job_pipe[0]);
    close(pool->job_pipe[1]);
    for (int i = 0; i < pool->worker_count; i++) {
        close(pool->result_pipes[i].fd);
        kill(pool->pids[i], SIGTERM);
    }
    for (int i = 0; i < pool->worker_count; i++)
        waitpid(pool->pids[i], nullptr, 0);
    for (int i = 0; i < MAX_OUTSTANDING_JOBS; i++)
        free(pool->pending_results[i].text);
}

static void issue_jobs(struct worker_pool *pool)
{
    while (pool->issued_count <= pool->last_job &&
           pool->issued_count - pool->printed_count < MAX_OUTSTANDING_JOBS &&
           write(pool->job_pipe[1], &pool->issued_count, sizeof(job_index)) > 0)
        pool->issued_count++;
}

static bool collect_results(struct worker_pool *pool)
{
    if (poll(pool->result_pipes, (nfds_t)pool->worker_count,
             PROGRESS_INTERVAL_MS) <= 0)
        return true;
    for (int i = 0; i < pool->worker_count; i++) {
        struct job_result result;
        if (!pool->result_pipes[i].revents)
            continue;
        if (!worker_read_result(pool->result_pipes[i].fd, &result))
            return false;
        pool->pending_results[result.job % MAX_OUTSTANDING_JOBS] = result;
        pool->finished_count++;
    }
    return true;
}

/* Prints the consecutive finished results, starting at job `printed_count`. */
static enum exit_status print_results(struct worker_pool *pool)
{
    for (struct job_result *result;
         (result = &pool->pending_results[pool->printed_count %
                                          MAX_OUTSTANDING_JOBS])
             ->text;) {
        if (result->error_output_size ||
            (pool->meter.width && isatty(STDOUT_FILENO)))
            progress_meter_clear(&pool->meter);
        fputs(result->text + result->output_size, stderr);
        fwrite(result->text, 1, result->output_size, stdout);
        if (result->status != STATUS_OK)
            return result->status;
        if (fflush(stdout) != 0)
            return STATUS_FAILED;
        pool->printed_count++;
        standings_add_result(&pool->standings, &result->run);
        free(result->text);
        result->text = nullptr;
    }
    return STATUS_OK;
}

static enum exit_status run_pool(struct worker_pool *pool, struct error *error)
{
    enum exit_status status = STATUS_OK;
    pool->meter =
        progress_meter_create("seeds", (double)pool->last_job + 1, false);
    while (status == STATUS_OK && pool->printed_count <= pool->last_job &&
           !interrupt_is_pending()) {
        issue_jobs(pool);
        const bool ok = collect_results(pool);
        status = print_results(pool);
        if (!ok) {
            error_set(error,
                      "a worker process was killed or ran out of memory after "
                      "%" PRIu64 " finished seeds",
                      pool->finished_count);
            status = STATUS_FAILED;
        }
        progress_meter_update(&pool->meter, (double)pool->finished_count);
    }
    progress_meter_clear(&pool->meter);
    if (pool->meter.is_enabled && !ferror(stdout))
        standings_print(stderr, &pool->standings);
    return status == STATUS_OK && pool->standings.error_count ? STATUS_FAILED
                                                              : status;
}

enum exit_status batch_run_seeds(const struct run_context *run_template,
                                 struct error *error)
{
    const struct batch_config *batch = run_template->batch;
    struct worker_pool pool = {.last_job = batch->last_seed - batch->first_seed,
                               .job_pipe = {-1, -1}};
    interrupt_install_handlers();
    bool is_spawned = pipe_open(&pool.job_pipe[0], &pool.job_pipe[1]);
    while (is_spawned && pool.worker_count < batch->job_count &&
           (job_index)pool.worker_count <= pool.last_job)
        is_spawned = spawn_worker(&pool, run_template);
    if (!is_spawned)
        error_set(error, "cannot start worker %d: %s", pool.worker_count + 1,
                  strerror(errno));
    const enum exit_status status =
        is_spawned ? run_pool(&pool, error) : STATUS_FAILED;
    stop_workers(&pool);

    return status;
}
