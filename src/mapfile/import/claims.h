/* Checks that the grid has evidence for each claim of an interpretation other
 * than its walls: the cells, the start, the exit and the remaining glyphs. */
#ifndef MAPFILE_IMPORT_CLAIMS_H
#define MAPFILE_IMPORT_CLAIMS_H

#include "mapfile/import/interpretation.h"

/* Sets candidate->ambiguous_glyph and ambiguous_value. Prefers terrain, and
 * then a glyph with a single cell. */
void claims_find_ambiguous_glyph(struct interpretation *candidate);

/* Returns true if blanks still separate the floor cells or those of the first
 * rows. */
bool claims_has_irregular_spacing(const struct interpretation *candidate);

/* Returns the cause if the layout of the grid contradicts candidate, else
 * nullptr. */
const char *claims_check_layout(const struct interpretation *candidate);

#endif
