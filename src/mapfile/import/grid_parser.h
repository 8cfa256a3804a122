/* Converts the rows of a block to a glyph grid. */
#ifndef MAPFILE_IMPORT_GRID_PARSER_H
#define MAPFILE_IMPORT_GRID_PARSER_H

#include "mapfile/builder.h"
#include "mapfile/import/blocks.h"

/* Fills builder->glyph_grid, and applies the legend of builder->settings. A
 * number other than 0 to 9 becomes a glyph whose `number` is set. */
[[nodiscard]] bool grid_parser_parse_block(struct level_builder *builder,
                                           const struct grid_block *block);

#endif
