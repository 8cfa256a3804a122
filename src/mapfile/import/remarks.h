/* Checks the numbers around a grid against its interpretation. The order
 * and the origin of coordinates vary. */
#ifndef MAPFILE_IMPORT_REMARKS_H
#define MAPFILE_IMPORT_REMARKS_H

#include "mapfile/builder.h"
#include "mapfile/import/blocks.h"
#include "mapfile/import/interpretation.h"

/* Sets an error if a pair of numbers near block is not its size, and may be an
 * endpoint that no glyph marks. Requires the start and the exit of the level in
 * builder->settings. If one pair confirms the start and the next is the same in
 * either order, makes that the exit. Sets *unused_line if it tolerates a pair.
 */
[[nodiscard]] bool remarks_check_numbers(struct level_builder *builder,
                                         const struct grid_block *block,
                                         const struct interpretation *candidate,
                                         int *unused_line);

#endif
