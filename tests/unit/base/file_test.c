/* Tests of atomic file replacement. */
#include "base/file.h"
#include "support/run.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static struct error error;

static bool is_synced_after_rename;

/* Overrides libc's fsync(): a missing call is otherwise unobservable. */
/* NOLINTNEXTLINE(*inconsistent-declaration*) */
int fsync(int descriptor)
{
    is_synced_after_rename |=
        is_file_open_as("target", descriptor) && access("target/a", F_OK) == 0;
    return 0;
}

static bool write_atomically(const char *path, const char *text)
{
    struct atomic_file file;
    if (!atomic_file_open(&file, path, &error))
        return false;
    fputs(text, file.stream);
    return atomic_file_commit(&file, &error);
}

static void assert_directory_listing(const char *expected_listing)
{
    assert_string_equal(run_shell("ls -A | xargs")->output, expected_listing);
}

static void test_target_is_unchanged_until_commit(void **)
{
    struct atomic_file file;
    write_text_file("a", "old");
    chmod("a", 0640);
    assert_true(atomic_file_open(&file, "a", &error));
    fputs("new", file.stream);
    fflush(file.stream);
    assert_string_equal(read_text_file("a"), "old");
    assert_true(atomic_file_commit(&file, &error));
    assert_string_equal(read_text_file("a"), "new");
    assert_run_result(run_shell("ls -l a"), 0, "-rw-r-----");
    assert_directory_listing("a\n");
}

static void test_new_file_mode_applies_umask(void **)
{
    const mode_t mask = umask(027);
    assert_true(write_atomically("a", ""));
    umask(mask);
    assert_run_result(run_shell("ls -l a"), 0, "-rw-r-----");
}

static void test_failed_write_preserves_target(void **)
{
    struct rlimit original_limit;
    write_text_file("a", "old");
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &original_limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, original_limit.rlim_max});
    const bool is_written = write_atomically("a", "more than four bytes");
    setrlimit(RLIMIT_FSIZE, &original_limit);
    assert_false(is_written);
    assert_string_equal(error.message, "cannot write a: File too large");
    assert_string_equal(read_text_file("a"), "old");
    assert_directory_listing("a\n");
}

static void test_error_names_invalid_path(void **)
{
    run_shell("mkdir directory; ln -s loop loop");
    const char *const paths[] = {"directory", "missing/a", "loop", ""};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_false(write_atomically(paths[i], "x"));
        assert_non_null(
            strstr(error.message, format_test_string("write %s: ", paths[i])));
    }
    assert_directory_listing("directory loop\n");
}

static void test_dangling_symlinks_are_followed(void **)
{
    run_shell("mkdir d; ln -s d/next link; ln -s real d/next");
    assert_true(write_atomically("link", "one"));
    assert_true(write_atomically("link", "two"));
    assert_string_equal(read_text_file("d/real"), "two");
    assert_run_result(run_shell("test -L link && test -L d/next"), 0, "");
    assert_true(is_same_file("link", "d/../d/real"));
    assert_false(is_same_file("link", "d"));
    assert_false(is_same_file("missing", "missing"));
}

static void test_pipes_and_devices_are_written_directly(void **)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    struct run *reader =
        run_start_process("", (const char *[]){"cat", "pipe", nullptr});
    assert_true(write_atomically("pipe", "data"));
    assert_string_equal(run_wait_for_exit(reader)->output, "data");
    assert_run_result(run_shell("test -p pipe"), 0, "");
    assert_true(write_atomically("/dev/null", "data"));
    assert_run_result(run_shell("test -c /dev/null"), 0, "");
}

static void test_commit_fails_after_temporary_file_removal(void **)
{
    struct atomic_file removed, other;
    write_text_file("a", "old");
    run_shell("mkdir d; mv a d/real; ln -s d/real a");
    assert_true(atomic_file_open(&removed, "a", &error));
    assert_true(atomic_file_open(&other, "b", &error));
    remove_temporary_files("a");
    assert_false(atomic_file_commit(&removed, &error));
    assert_true(atomic_file_commit(&other, &error));
    assert_string_equal(read_text_file("a"), "old");
    assert_directory_listing("a b d\n");
}

static void test_directory_is_synced_after_rename(void **)
{
    run_shell("mkdir target; ln -s target/a link");
    is_synced_after_rename = false;
    assert_true(write_atomically("link", "new"));
    assert_true(is_synced_after_rename);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_target_is_unchanged_until_commit),
        RUN_TEST(test_new_file_mode_applies_umask),
        RUN_TEST(test_failed_write_preserves_target),
        RUN_TEST(test_error_names_invalid_path),
        RUN_TEST(test_dangling_symlinks_are_followed),
        RUN_TEST(test_pipes_and_devices_are_written_directly),
        RUN_TEST(test_commit_fails_after_temporary_file_removal),
        RUN_TEST(test_directory_is_synced_after_rename),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
