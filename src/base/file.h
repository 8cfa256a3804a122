/* Atomic file replacement, and path utilities. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/error.h"

#include <stdio.h>

/* Output written to `stream` replaces the target on commit and keeps the
 * target's permissions. Symbolic links are followed. A target that cannot be
 * replaced (a device, a pipe, /dev/stdout) is written directly. */
struct atomic_file {
    FILE *stream;
    char *path;           /* as passed to atomic_file_open() */
    char *target_path;    /* links resolved; nullptr if written directly */
    char *temporary_path; /* in the directory of `target_path` */
};

/* On success, the caller must call atomic_file_commit() or
 * atomic_file_abort(). */
[[nodiscard]] bool atomic_file_open(struct atomic_file *file, const char *path,
                                    struct error *error);

/* Replaces the target and frees `file`. If any write to `file->stream` failed,
 * returns false and leaves the target unchanged. */
[[nodiscard]] bool atomic_file_commit(struct atomic_file *file,
                                      struct error *error);

/* Discards the temporary file and frees `file`, which may be zeroed. */
void atomic_file_abort(struct atomic_file *file);

/* Removes all temporary files for `path`, including those that another process
 * is writing; that process's commit then fails. */
void remove_temporary_files(const char *path);

/* Returns true if both paths exist and have the same device and inode. */
bool is_same_file(const char *first_path, const char *second_path);

/* Like is_same_file(), for a file that need not exist yet. */
bool is_same_target(const char *first_path, const char *second_path);

/* Returns true if `directory` is the parent of `path`. */
bool is_in_directory(const char *path, const char *directory);

/* Returns true if `path` refers to the file that is open on `descriptor`. */
bool is_file_open_as(const char *path, int descriptor);

/* Creates the missing parent directories of `path` with mode 0700. */
[[nodiscard]] bool create_parent_directories(const char *path,
                                             struct error *error);

/* Returns a printf-formatted string, which the caller frees. */
[[gnu::format(printf, 1, 2)]]
char *format_string(const char *format, ...);

/* Returns the allocated path of `name` in the directory of `path`. */
char *make_sibling_path(const char *path, const char *name);

/* Returns the part of `path` after the last slash. */
const char *get_basename(const char *path);

#endif
