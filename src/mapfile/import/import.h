/* Imports a bare map: a grid in any style, with no world-file header.
 *
 * blocks.c finds the grid among other text, grid_parser.c converts it to
 * glyphs, styles.c proposes interpretations, and evaluator.c chooses one. */
#ifndef MAPFILE_IMPORT_IMPORT_H
#define MAPFILE_IMPORT_IMPORT_H

#include "mapfile/builder.h"

/* Builds the level of the one map in builder->line_reader, up to the placement
 * of the player. splitter.h separates a text with several maps. */
[[nodiscard]] bool import_map(struct level_builder *builder);

#endif
