#include "batch/worker.h"

#include "batch/interrupt.h"

#include <unistd.h>

/* Returns false on allocation failure, write failure or interruption. */
static bool run_job(const struct run_context *run_template, job_index job,
                    FILE *result_pipe)
{
    struct game_config config = *run_template->config;
    config.settings.has_seed = true;
    config.settings.seed = run_template->batch->first_seed + job;

    struct job_result result = {.job = job};
    char *output = nullptr;
    char *error_output = nullptr;
    struct run_context run = *run_template;
    run.config = &config;
    run.should_print_warnings = job == 0;
    run.is_single_run = false;
    run.output = open_memstream(&output, &result.output_size);
    run.error_output = open_memstream(&error_output, &result.error_output_size);
    if (!run.output || !run.error_output)
        return false;

    struct error error;
    result.status = run_execute(&run, &result.run, &error);
    if (result.status != STATUS_OK)
        error_print(run.error_output, error.message);
    bool ok = !ferror(run.output) && !interrupt_is_pending();
    ok &= fclose(run.output) == 0;
    ok &= fclose(run.error_output) == 0;
    if (ok) {
        fwrite(&result, sizeof result, 1, result_pipe);
        fwrite(output, 1, result.output_size, result_pipe);
        fwrite(error_output, 1, result.error_output_size, result_pipe);
    }
    free(output);
    free(error_output);
    return ok && fflush(result_pipe) == 0;
}

void worker_run_jobs(const struct run_context *run_template, int job_fd,
                     int result_pipe)
{
    FILE *stream = fdopen(result_pipe, "w");
    if (!stream)
        return;
    job_index job;
    while (read(job_fd, &job, sizeof job) == sizeof job &&
           run_job(run_template, job, stream))
        continue;
    fclose(stream);
}

static bool read_exactly(int descriptor, void *bytes, size_t size)
{
    for (size_t total_size = 0; total_size < size;) {
        const ssize_t read_size =
            read(descriptor, (char *)bytes + total_size, size - total_size);
        if (read_size <= 0)
            return false;
        total_size += (size_t)read_size;
    }
    return true;
}

bool worker_read_result(int result_pipe, struct job_result *result)
{
    if (!read_exactly(result_pipe, result, sizeof *result))
        return false;
    const size_t size = result->output_size + result->error_output_size;
    result->text = alloc_zeroed(size + 1, 1);
    if (read_exactly(result_pipe, result->text, size))
        return true;
    free(result->text);
    return false;
}
