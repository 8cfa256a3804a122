#include "run.h"

#include "base/alloc.h"
#include "test.h"

#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

constexpr int RUN_TIMEOUT_SECONDS = 120;
constexpr int WAIT_TIMEOUT_SECONDS = 60;
constexpr int MAX_RETRY_INTERVAL_MS = 160;
constexpr int STREAM_COUNT = 3;

struct child_process {
    /* First member, so that a struct run pointer converts to its container. */
    struct run run;
    FILE *streams[STREAM_COUNT];
};

static VECTOR(void *) allocations;
static const char *temporary_directory, *original_path_variable;

static void *track_allocation(void *memory)
{
    VECTOR_PUSH(allocations) = memory;
    return memory;
}

[[gnu::format(printf, 1, 0)]]
static char *format_va_list(const char *format, va_list arguments);

static char *format_va_list(const char *format, va_list arguments)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    vfprintf(stream, format, arguments);
    fclose(stream);
    return track_allocation(text);
}

const char *format_test_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_va_list(format, arguments);
    va_end(arguments);
    return text;
}

static const char *get_environment_variable(const char *name,
                                            const char *default_value)
{
    const char *value = getenv(name);
    return value ? value : default_value;
}

int run_setup(void **)
{
    char *program =
        realpath(get_environment_variable("BODYHOP", "bodyhop"), nullptr);
    if (!program)
        return -1;
    temporary_directory =
        mkdtemp(track_allocation(alloc_string(format_test_string(
            "%s/bodyhop.XXXXXX", get_environment_variable("TMPDIR", "/tmp")))));
    original_path_variable =
        format_test_string("%s", get_environment_variable("PATH", ""));
    setenv("BODYHOP", track_allocation(program), 1);
    setenv(
        "PATH",
        format_test_string("%s:%s", dirname(program), original_path_variable),
        1);
    if (!temporary_directory)
        return -1;
    setenv("HOME", temporary_directory, 1);
    setenv("XDG_STATE_HOME",
           format_test_string("%s/state", temporary_directory), 1);
    return chdir(temporary_directory);
}

int run_teardown(void **)
{
    const int status =
        chdir("/") || run_shell("chmod -R u+rwx '%s'; rm -r '%s'",
                                temporary_directory, temporary_directory)
                          ->status;
    setenv("PATH", original_path_variable, 1);
    while (allocations.count)
        free(allocations.items[--allocations.count]);
    return status;
}

struct run *run_start_process(const char *input, const char *const *arguments)
{
    struct child_process *child =
        track_allocation(alloc_zeroed(1, sizeof *child));
    for (int i = 0; i < STREAM_COUNT; i++) {
        child->streams[i] = assert_file_open(tmpfile());
        fcntl(fileno(child->streams[i]), F_SETFD, FD_CLOEXEC);
    }
    fputs(input, child->streams[STDIN_FILENO]);
    assert_int_equal(fseek(child->streams[STDIN_FILENO], 0, SEEK_SET), 0);
    child->run.pid = fork();
    assert_true(child->run.pid >= 0);
    if (child->run.pid > 0)
        return &child->run;

    VECTOR(char *) argv = {};
    for (int i = 0; i == 0 || arguments[i]; i++)
        VECTOR_PUSH(argv) = alloc_string(arguments[i]);
    VECTOR_PUSH(argv) = nullptr;
    for (int i = 0; i < STREAM_COUNT; i++)
        dup2(fileno(child->streams[i]), i);
    setsid();
    /* A shell sets SIGINT to SIG_IGN for background jobs. */
    signal(SIGINT, SIG_DFL);
    alarm(RUN_TIMEOUT_SECONDS);
    execvp(argv.items[0], argv.items);
    _exit(127);
}

static const char *read_and_close(FILE *stream)
{
    assert_int_equal(fseek(stream, 0, SEEK_END), 0);
    const size_t size = (size_t)ftell(stream);
    char *text = track_allocation(alloc_zeroed(size + 1, 1));
    assert_int_equal(fseek(stream, 0, SEEK_SET), 0);
    assert_int_equal(fread(text, 1, size, stream), size);
    fclose(stream);
    return text;
}

struct run *run_wait_for_exit(struct run *run)
{
    const struct child_process *child = (struct child_process *)run;
    int status = 0;
    assert_int_equal(waitpid(run->pid, &status, 0), run->pid);
    run->status =
        WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    fclose(child->streams[STDIN_FILENO]);
    run->output = read_and_close(child->streams[STDOUT_FILENO]);
    run->error_output = read_and_close(child->streams[STDERR_FILENO]);
    return run;
}

struct run *run_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_va_list(format, arguments);
    va_end(arguments);
    return run_wait_for_exit(
        run_start_process("", (const char *[]){"sh", "-c", command, nullptr}));
}

void wait_until_command_succeeds(const char *command)
{
    const time_t start = time(nullptr);
    /* The interval grows, so that a long wait starts few processes. */
    for (int interval_ms = 5; run_shell("%s", command)->status != 0;
         interval_ms = MIN(2 * interval_ms, MAX_RETRY_INTERVAL_MS)) {
        if (time(nullptr) - start > WAIT_TIMEOUT_SECONDS)
            fail_msg("timed out after %d s waiting for: %s",
                     WAIT_TIMEOUT_SECONDS, command);
        nanosleep(&(struct timespec){.tv_nsec = interval_ms * 1'000'000L},
                  nullptr);
    }
}

struct run *assert_run_result(struct run *run, int status, const char *text)
{
    if (run->status != status ||
        !(strstr(run->output, text) || strstr(run->error_output, text)))
        fail_msg("expected status %d and \"%s\", got status %d and\n%.400s%s",
                 status, text, run->status, run->output, run->error_output);
    return run;
}

double get_json_number(const char *summary, const char *name)
{
    const char *key = format_test_string("\"%s\":", name);
    const char *match = strstr(summary, key);
    if (match)
        return strtod(match + strlen(key), nullptr);
    fail_msg("JSON field %s not found in %s", key, summary);
    return 0;
}

void write_text_file(const char *path, const char *text)
{
    FILE *file = assert_file_open(fopen(path, "w"));
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

const char *read_text_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (file)
        return read_and_close(file);
    fail_msg("cannot open file %s for reading", path);
    return "";
}
