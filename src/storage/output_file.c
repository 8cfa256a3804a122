#include "storage/output_file.h"

#include "base/file.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_signature(FILE *file, const char *signature)
{
    char prefix[64];
    const size_t length = strlen(signature);
    assert(length <= sizeof prefix);
    return fread(prefix, 1, length, file) == length &&
           memcmp(prefix, signature, length) == 0;
}

/* Returns true if `file` has sandbox edits, a save's checksum or, unless it is
 * streamed, a comment. Scans to the end, since a recording embeds world files
 * at any offset. */
static bool has_user_data(FILE *file, bool is_streamed)
{
    char *line = nullptr;
    size_t capacity = 0;
    bool is_found = false;
    while (!is_found && getline(&line, &capacity, file) >= 0)
        is_found = strcmp(line, "handmade\n") == 0 ||
                   strstr(line, "checksum ") == line ||
                   (!is_streamed && strspn(line, " \t") == strcspn(line, ";"));
    free(line);
    return is_found;
}

static bool is_own_output(const struct output_file *output)
{
    FILE *file = fopen(output->path, "rb");
    if (!file)
        return false;
    const bool is_match = read_signature(file, output->signature) &&
                          !has_user_data(file, output->is_streamed) &&
                          !ferror(file);
    fclose(file);
    return is_match;
}

static bool check_writable(const char *path, struct error *error)
{
    struct atomic_file file;
    if (!atomic_file_open(&file, path, error))
        return false;
    atomic_file_abort(&file);
    return true;
}

/* atomic_file_open() writes to these through their descriptors, replacing
 * nothing. */
static bool is_standard_stream(const char *path)
{
    return is_file_open_as(path, STDOUT_FILENO) ||
           is_file_open_as(path, STDERR_FILENO);
}

bool output_file_check(const struct output_file *output,
                       enum replace_policy policy, struct error *error)
{
    const char *path = output->path;
    struct stat status;
    if (stat(path, &status) != 0)
        return check_writable(path, error);
    /* Opening and closing a FIFO would signal end of file to its reader. */
    if (S_ISFIFO(status.st_mode))
        return true;
    if (!S_ISREG(status.st_mode) ||
        (!output->is_streamed && is_standard_stream(path)))
        return check_writable(path, error);
    if (!(output->is_streamed && access(path, W_OK) == 0) &&
        !check_writable(path, error))
        return false;
    return status.st_size == 0 || policy == REPLACE_ANY ||
           (policy == REPLACE_OWN_OUTPUT && is_own_output(output)) ||
           error_set(
               error,
               "%s %s: the file exists; choose another name, or add --force "
               "to replace it",
               output->option, path);
}
