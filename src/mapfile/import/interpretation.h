/* A candidate assignment of legend values to the glyphs of a grid. */
#ifndef MAPFILE_IMPORT_INTERPRETATION_H
#define MAPFILE_IMPORT_INTERPRETATION_H

#include "mapfile/import/grid_stats.h"

/* The evidence for the walls of an interpretation. The values are compared by
 * difference: see MIN_CONFIDENCE_MARGIN. */
enum confidence {
    CONFIDENCE_UNRATED = -2,
    CONFIDENCE_INVALID = -1, /* no cell is open */
    CONFIDENCE_NONE = 0,
    CONFIDENCE_LOW = 1, /* contests another interpretation, but cannot win */
    CONFIDENCE_MEDIUM = 2,
    CONFIDENCE_LEGEND = 3, /* the legend assigns the walls */
    CONFIDENCE_HIGH = 4,
    CONFIDENCE_SIGNATURE = 6, /* the glyphs identify a known format */
    CONFIDENCE_CERTAIN = 8    /* only native glyphs, with a player */
};

struct interpretation {
    const struct grid_stats *stats;
    const char *style;
    enum confidence confidence;
    int values[GLYPH_CAPACITY];  /* by glyph index; UNSET if unknown */
    int wall_glyph, floor_glyph; /* the principal ones, or NO_GLYPH */
    bool has_fixed_endpoints;    /* the style defines its own start and goal */
    struct point start, exit;    /* or NO_POINT */
    bool has_lettered_endpoints; /* a pair of letters marks them */
    int unused_gap_count;        /* gaps that may be a missing endpoint */
    bool is_gap_ambiguous;       /* one of them probably is */

    int ambiguous_glyph; /* unknown, and unsafe as floor; or NO_GLYPH */
    int ambiguous_value; /* its most plausible value other than floor */
};

/* Returns an interpretation with only the explicit values, and no endpoints. */
struct interpretation interpretation_make(const struct grid_stats *stats,
                                          const char *style,
                                          enum confidence confidence);

/* Returns the value of the glyph at index, or TILE_FLOOR if it is unknown. */
int interpretation_resolve_value(const struct interpretation *candidate,
                                 int index);

/* position may be on the border. */
static inline bool
interpretation_is_wall(const struct interpretation *candidate,
                       struct point position)
{
    return candidate->values[grid_get_kind(candidate->stats->grid, position)] ==
           TILE_WALL;
}

/* Returns true if the cell at position is neither wall nor exterior. Blanks are
 * exterior if another glyph is the floor. */
bool interpretation_is_open(const struct interpretation *candidate,
                            struct point position);

/* Assigns value to each of codepoints whose value is UNSET. */
void interpretation_assign(struct interpretation *candidate,
                           const wchar_t *codepoints, int value);

/* Returns the number of cells that have value. */
int interpretation_count_cells(const struct interpretation *candidate,
                               int value);

/* Returns the number of distinct glyphs whose value is UNSET. */
int interpretation_count_unknown_glyphs(const struct interpretation *candidate);

/* Returns the index of the most frequent glyph with value, or NO_GLYPH. */
int interpretation_find_glyph(const struct interpretation *candidate,
                              int value);

/* Returns true if candidate->wall_glyph is part of an outer wall whose only
 * openings are marks and a few gaps. */
bool interpretation_is_enclosed(const struct interpretation *candidate);

/* Returns true if the walls are lines, a solid glyph or absent, as in the games
 * whose player is '@'. */
bool interpretation_has_native_walls(const struct interpretation *candidate);

/* Returns true if the grid has inner walls that are left-right symmetric, as in
 * an arcade maze. */
bool interpretation_is_mirrored(const struct interpretation *candidate);

/* Returns the percentage of the open cells that are in the largest component.
 */
int interpretation_measure_connectivity(const struct interpretation *candidate);

/* A route is unknown if an end is NO_POINT or the grid is too large. */
enum route_status { ROUTE_UNKNOWN, ROUTE_BLOCKED, ROUTE_OPEN };
enum route_status
interpretation_check_route(const struct interpretation *candidate,
                           struct point from, struct point to);

/* Makes the blanks wall if they only pad the map: another glyph is the floor,
 * and walls separate every blank from the open cells. */
void interpretation_close_exterior(struct interpretation *candidate);

#endif
