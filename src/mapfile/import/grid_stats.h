/* Interpretation-independent statistics of a glyph grid. */
#ifndef MAPFILE_IMPORT_GRID_STATS_H
#define MAPFILE_IMPORT_GRID_STATS_H

#include "mapfile/glyph_grid.h"

constexpr int GLYPH_CAPACITY = UINT8_MAX + 1;
constexpr int MAX_SAMPLED_POSITIONS = 32;
constexpr int NO_GLYPH = -1;

struct glyph_stats {
    wchar_t codepoint;
    int64_t number;     /* as in struct glyph */
    int explicit_value; /* from a legend, or UNSET */
    int native_value;   /* from legend_get_bare_value() */
    int cell_count;     /* excludes the blanks at the ends of a row */
    int outline_count;
    bool is_in_runs; /* most of its cells are adjacent to another */
    bool is_terrain; /* frequent, in runs or in the outline, unlike items */
    int position_count;
    struct point positions[MAX_SAMPLED_POSITIONS]; /* in row-major order */
};

/* The outline is the first and last row and both ends of the other rows,
 * excluding blanks. */
struct grid_stats {
    const struct grid *grid;
    const struct ruleset *rules;
    const struct settings *settings;
    int cell_count, outline_length;
    int right_edge;    /* the x at which most rows end, else the last column */
    int outline_glyph; /* index of the most frequent glyph in the outline */
    bool has_player;   /* the '@' count is from 1 to the player count */
    bool has_legend;
    bool is_line_maze; /* most of the outline is line glyphs and their posts */
    bool is_ragged;    /* a row starts or ends with a blank */
    bool is_respaced;  /* no blank in the grid separates cells */
    int glyph_count;
    struct glyph_stats glyphs[GLYPH_CAPACITY];
};

/* stats refers to glyphs and settings, and is stale once a cell changes. */
void grid_stats_init(struct grid_stats *stats, const struct glyph_grid *glyphs,
                     const struct settings *settings);

/* Returns the glyph at position, which may be on the border. */
static inline const struct glyph_stats *
grid_stats_get_glyph(const struct grid_stats *stats, struct point position)
{
    return &stats->glyphs[grid_get_kind(stats->grid, position)];
}

/* Returns the glyph with codepoint, or one with no cells. */
const struct glyph_stats *grid_stats_find_glyph(const struct grid_stats *stats,
                                                wchar_t codepoint);

/* Returns the number of cells whose glyph is one of codepoints. */
int grid_stats_count_cells(const struct grid_stats *stats,
                           const wchar_t *codepoints);

/* The difference between the headings of the neighbors to check. */
enum heading_step { STEP_ORTHOGONAL = 2, STEP_HORIZONTAL = 4 };

/* Returns how many sampled cells of glyph are next to one of codepoints. */
int grid_stats_count_adjacent(const struct grid_stats *stats,
                              const struct glyph_stats *glyph,
                              const wchar_t *codepoints,
                              enum heading_step step);

#endif
