/* Validation of the files that options such as --write and --record create. */
#ifndef STORAGE_OUTPUT_FILE_H
#define STORAGE_OUTPUT_FILE_H

#include "base/error.h"

struct output_file {
    const char *option; /* "--write", for error messages */
    const char *path;
    const char *signature; /* the prefix of this option's output */
    bool is_streamed;      /* written in place, not replaced by a rename */
};

/* Selects the non-empty regular files that may be replaced. */
enum replace_policy {
    REPLACE_NONE,
    /* Only a file that has the signature, has no edit or comment, and is not a
       save. */
    REPLACE_OWN_OUTPUT,
    REPLACE_ANY
};

/* Checks that output->path is writable and that `policy` allows replacing it.
 * Modifies no file. */
[[nodiscard]] bool output_file_check(const struct output_file *output,
                                     enum replace_policy policy,
                                     struct error *error);

#endif
