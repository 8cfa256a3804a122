/* Finds the openings in the outer wall, and makes them the start and exit. */
#ifndef MAPFILE_IMPORT_GAPS_H
#define MAPFILE_IMPORT_GAPS_H

#include "mapfile/import/interpretation.h"

/* Returns true for the top and left edges, where an entrance usually is. */
static inline bool gaps_is_near_side(struct point position)
{
    return !position.x || !position.y;
}

/* Assigns the missing endpoints to the gaps if their counts match, or the exit
 * to an only gap at the bottom or right. Otherwise sets
 * candidate->unused_gap_count and is_gap_ambiguous. */
void gaps_assign_endpoints(struct interpretation *candidate);

#endif
