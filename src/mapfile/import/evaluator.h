/* Rates the interpretations of a grid, and accepts one only if its walls have
 * the highest confidence by a margin and no unknown glyph could change it. */
#ifndef MAPFILE_IMPORT_EVALUATOR_H
#define MAPFILE_IMPORT_EVALUATOR_H

#include "mapfile/import/interpretation.h"

enum evaluation_status {
    EVALUATION_ACCEPTED,
    EVALUATION_AMBIGUOUS_WALL,  /* `best` has too little confidence or margin */
    EVALUATION_AMBIGUOUS_GLYPH, /* best.ambiguous_glyph is set */
    EVALUATION_AMBIGUOUS_LAYOUT, /* see claims_check_layout() */
    EVALUATION_ONE_DIMENSIONAL,
    EVALUATION_WALL_MASKS,     /* each cell encodes its four walls as bits */
    EVALUATION_UNKNOWN_TERRAIN /* many tile types, of which none is wall */
};

struct evaluation {
    enum evaluation_status status;
    struct interpretation best;
    struct interpretation runner_up; /* its style is nullptr if there is none */
};

struct evaluation evaluate_grid(const struct grid_stats *stats);

#endif
