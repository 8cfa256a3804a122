/* The styles of bare maps, each of which proposes values for the glyphs. */
#ifndef MAPFILE_IMPORT_STYLES_H
#define MAPFILE_IMPORT_STYLES_H

#include "base/alloc.h"
#include "mapfile/import/interpretation.h"

typedef VECTOR(struct interpretation) interpretation_vector;

/* Returns at least one interpretation. Each preserves the explicit values, and
 * has no endpoints yet. The caller frees the items. */
interpretation_vector styles_propose_all(const struct grid_stats *stats);

#endif
