#include "base/file.h"

#include "base/alloc.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int MAX_SYMLINK_DEPTH = 40;

#define TEMPLATE_SUFFIX "XXXXXX"

char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = alloc_zeroed(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *get_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *make_sibling_path(const char *path, const char *name)
{
    return format_string("%.*s%s", (int)(get_basename(path) - path), path,
                         name);
}

static bool is_same_inode(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

bool is_same_file(const char *first_path, const char *second_path)
{
    struct stat first_status, second_status;
    return stat(first_path, &first_status) == 0 &&
           stat(second_path, &second_status) == 0 &&
           is_same_inode(&first_status, &second_status);
}

bool is_in_directory(const char *path, const char *directory)
{
    char *parent = make_sibling_path(path, ".");
    const bool is_same = is_same_file(parent, directory);
    free(parent);
    return is_same;
}

bool is_file_open_as(const char *path, int descriptor)
{
    struct stat path_status, descriptor_status;
    return stat(path, &path_status) == 0 &&
           fstat(descriptor, &descriptor_status) == 0 &&
           is_same_inode(&path_status, &descriptor_status);
}

/* Returns the allocated final target of the symbolic link `path`, or a copy of
 * any other `path`. Unlike realpath(), accepts a dangling link. */
static char *resolve_symlinks(const char *path)
{
    char *target = alloc_string(path);
    for (int depth = 0; depth < MAX_SYMLINK_DEPTH; depth++) {
        char link_target[PATH_MAX] = "";
        if (readlink(target, link_target, sizeof link_target - 1) < 0)
            break;
        char *next_path = link_target[0] == '/'
                              ? alloc_string(link_target)
                              : make_sibling_path(target, link_target);
        free(target);
        target = next_path;
    }
    return target;
}

bool is_same_target(const char *first_path, const char *second_path)
{
    if (access(first_path, F_OK) == 0 || access(second_path, F_OK) == 0)
        return is_same_file(first_path, second_path);
    char *first_target = resolve_symlinks(first_path);
    char *second_target = resolve_symlinks(second_path);
    char *directory = make_sibling_path(first_target, ".");
    const bool is_same =
        strcmp(get_basename(first_target), get_basename(second_target)) == 0 &&
        is_in_directory(second_target, directory);
    free(directory);
    free(second_target);
    free(first_target);
    return is_same;
}

/* Returns a mkstemp() template in the directory of `target`. The base name is
 * truncated to 200 bytes so that the result fits NAME_MAX. */
static char *make_temporary_template(const char *target)
{
    char *name =
        format_string(".%.200s.draft-" TEMPLATE_SUFFIX, get_basename(target));
    char *template = make_sibling_path(target, name);
    free(name);
    return template;
}

static mode_t get_default_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary_file(struct atomic_file *file, mode_t mode)
{
    file->target_path = resolve_symlinks(file->path);
    char *template = make_temporary_template(file->target_path);
    const int descriptor = mkstemp(template);
    if (descriptor < 0) {
        free(template);
        return nullptr;
    }
    file->temporary_path = template;
    fchmod(descriptor, mode); /* may fail: some file systems have no modes */
    return fdopen(descriptor, "w");
}

static FILE *open_output_stream(struct atomic_file *file)
{
    struct stat old_status;
    if (stat(file->path, &old_status) != 0)
        return errno == ENOENT && *file->path
                   ? open_temporary_file(file, get_default_mode())
                   : nullptr;
    for (int standard_descriptor = STDOUT_FILENO;
         standard_descriptor <= STDERR_FILENO; standard_descriptor++)
        if (is_file_open_as(file->path, standard_descriptor)) {
            const int duplicate = dup(standard_descriptor);
            return duplicate < 0 ? nullptr : fdopen(duplicate, "w");
        }
    if (!S_ISREG(old_status.st_mode))
        return fopen(file->path, "w");
    if (access(file->path, W_OK) != 0)
        return nullptr;
    return open_temporary_file(file, old_status.st_mode & 0777);
}

static bool abort_with_error(struct atomic_file *file, struct error *error)
{
    error_set(error, "cannot write %s: %s", file->path, strerror(errno));
    atomic_file_abort(file);
    return false;
}

bool atomic_file_open(struct atomic_file *file, const char *path,
                      struct error *error)
{
    *file = (struct atomic_file){.path = alloc_string(path)};
    file->stream = open_output_stream(file);
    return file->stream || abort_with_error(file, error);
}

/* Makes a rename to `path` durable. A directory that cannot be opened, or a
 * file system that cannot sync one (EINVAL), is not an error. */
static bool sync_parent_directory(const char *path)
{
    char *directory = make_sibling_path(path, ".");
    const int descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(directory);
    if (descriptor < 0)
        return true;
    const bool ok = fsync(descriptor) == 0 || errno == EINVAL;
    close(descriptor);
    return ok;
}

bool atomic_file_commit(struct atomic_file *file, struct error *error)
{
    FILE *stream = file->stream;
    if (fflush(stream) != 0 || ferror(stream) ||
        (file->temporary_path && fsync(fileno(stream)) != 0))
        return abort_with_error(file, error);
    file->stream = nullptr;
    if (fclose(stream) != 0 ||
        (file->temporary_path &&
         rename(file->temporary_path, file->target_path) != 0))
        return abort_with_error(file, error);
    free(file->temporary_path);
    file->temporary_path = nullptr;
    if (file->target_path && !sync_parent_directory(file->target_path))
        return abort_with_error(file, error);
    atomic_file_abort(file);
    return true;
}

void atomic_file_abort(struct atomic_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary_path)
        unlink(file->temporary_path);
    free(file->path);
    free(file->target_path);
    free(file->temporary_path);
    *file = (struct atomic_file){};
}

void remove_temporary_files(const char *path)
{
    char *target = resolve_symlinks(path);
    char *template = make_temporary_template(target);
    char *directory_path = make_sibling_path(target, ".");
    const char *name = get_basename(template);
    const size_t length = strlen(name);
    DIR *directory = opendir(directory_path);
    for (const struct dirent *entry; directory && (entry = readdir(directory));)
        if (strlen(entry->d_name) == length &&
            strncmp(entry->d_name, name, length - strlen(TEMPLATE_SUFFIX)) == 0)
            /* NOLINTNEXTLINE(*StdCLibrary*): dirfd() cannot fail here */
            unlinkat(dirfd(directory), entry->d_name, 0);
    if (directory)
        closedir(directory);
    free(directory_path);
    free(template);
    free(target);
}

bool create_parent_directories(const char *path, struct error *error)
{
    char *prefix = alloc_string(path);
    bool ok = true;
    for (char *slash = prefix;
         ok && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(prefix, 0700) != 0 && errno != EEXIST)
            ok = error_set(error, "cannot create directory %s: %s", prefix,
                           strerror(errno));
        *slash = '/';
    }
    free(prefix);
    return ok;
}
