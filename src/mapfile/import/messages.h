/* Formats the warnings and errors of the importer. */
#ifndef MAPFILE_IMPORT_MESSAGES_H
#define MAPFILE_IMPORT_MESSAGES_H

#include "mapfile/builder.h"
#include "mapfile/import/evaluator.h"

/* Sets the error for a status other than EVALUATION_ACCEPTED, and returns
 * false. Each legend in the message is first verified on the grid. */
bool messages_set_error(const struct level_builder *builder,
                        const struct evaluation *evaluation);

/* Appends the wall, floor, gems, start and exit of candidate to the warning.
 * The positions in builder->settings take precedence. Also names the unused
 * gaps and, unless it is 0, the line whose numbers are unused. */
void messages_warn_of_guess(struct level_builder *builder,
                            const struct interpretation *candidate,
                            bool is_start_default, int unused_line);

/* Appends the glyphs whose value is UNSET, if any, to the warning. */
void messages_warn_of_unknown_glyphs(struct level_builder *builder,
                                     const struct interpretation *candidate);

#endif
