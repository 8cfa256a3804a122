/* The output of --check. */
#ifndef BATCH_CHECK_H
#define BATCH_CHECK_H

#include <stdio.h>

#include "mapfile/load.h"

/* Prints how the map called name was interpreted. Returns false if it cannot be
 * won. */
[[nodiscard]] bool check_print_report(FILE *file, const char *name,
                                      const struct level *level,
                                      const struct load_report *report);

#endif
