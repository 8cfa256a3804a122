/* A map as a grid of glyphs, with the legend value of each distinct glyph. */
#ifndef MAPFILE_GLYPH_GRID_H
#define MAPFILE_GLYPH_GRID_H

#include "level/settings.h"
#include "mapfile/line_reader.h"

enum {
    BLANK_GLYPH_INDEX,         /* whitespace, row padding and the border */
    MAX_DISTINCT_GLYPHS = 240, /* per file; the importer may add a few */
    GLYPH_HASH_SIZE = 1024,
    TAB_WIDTH = 8,
    MAX_DRAWING_WIDTH = 2 * WORLD_MAX_SIDE, /* with two characters per cell */
    STAGING_WIDTH = MAX_DRAWING_WIDTH + 256 /* allows for indentation */
};

struct glyph {
    wchar_t codepoint;
    int64_t number;   /* of a delimited cell other than 0 to 9; otherwise 0 */
    int legend_value; /* UNSET if unknown */
    bool is_explicit; /* set by a legend or the format, not inferred */
    int cell_count;
    struct source_location locations[2]; /* of the first two occurrences */
};

/* The zero value is an empty grid. */
struct glyph_grid {
    const struct ruleset *rules; /* defines the native glyph values */

    struct grid grid; /* each cell is an index into glyphs */
    struct glyph glyphs[UINT8_MAX + 1];
    int glyph_count;
    uint8_t hash_table[GLYPH_HASH_SIZE]; /* codepoint to glyph index */

    /* Used only between glyph_grid_init() and glyph_grid_crop(). */
    const struct line_reader *reader;
    uint8_t *staging_cells;
    uint8_t known_ascii[UINT8_MAX + 1]; /* glyph index by byte, or 0 */
    int first_line, left, right, top, bottom;
    struct source_location rightmost_location;
};

/* Reports at location that the map exceeds WORLD_MAX_SIDE. dimension is "width"
 * or "height". Returns false. */
bool set_map_size_error(const struct line_reader *reader,
                        struct source_location location, const char *dimension);

/* Initializes an empty grid with one row for each line of reader from
 * first_line to last_line. */
bool glyph_grid_init(struct glyph_grid *glyph_grid, const struct ruleset *rules,
                     const struct line_reader *reader, int first_line,
                     int last_line);

/* Stores codepoint at (x, y). y must not decrease between calls. */
bool glyph_grid_set_cell(struct glyph_grid *glyph_grid, int x, int y,
                         wchar_t codepoint, struct source_location location);

/* Fast path of glyph_grid_set_cell() for a known glyph. Returns false, and does
 * nothing, if the cell needs its location recorded or extends the bounds. */
static inline bool glyph_grid_repeat_cell(struct glyph_grid *glyph_grid, int x,
                                          int y, int glyph_index)
{
    if (x < glyph_grid->left || x > glyph_grid->right ||
        !glyph_grid->glyphs[glyph_index].locations[1].line)
        return false;
    glyph_grid->staging_cells[y * STAGING_WIDTH + x] = (uint8_t)glyph_index;
    if (glyph_index != BLANK_GLYPH_INDEX)
        glyph_grid->bottom = y;
    return true;
}

/* Stores the characters of line as one row, expanding tabs to TAB_WIDTH. */
bool glyph_grid_add_line(struct glyph_grid *glyph_grid, struct line_slice line);

/* Like glyph_grid_add_line(), for row y, whose text starts at location. */
bool glyph_grid_add_row(struct glyph_grid *glyph_grid, int y,
                        struct line_slice line,
                        struct source_location location);

/* Moves the staged cells into grid, removing blank rows at the top and bottom
 * and up to indent blank columns on the left. Fails if more than max_width
 * remain. */
bool glyph_grid_crop(struct glyph_grid *glyph_grid, int indent, int max_width);

/* Takes ownership of grid, whose cells are glyph indexes, and recounts the
 * glyphs. */
void glyph_grid_replace_cells(struct glyph_grid *glyph_grid, struct grid grid);
void glyph_grid_free(struct glyph_grid *glyph_grid);

/* Returns the glyph index of codepoint, adding a glyph if it is new. */
int glyph_grid_intern_codepoint(struct glyph_grid *glyph_grid,
                                wchar_t codepoint);

/* Return the number of cells with codepoint, or with legend_value. */
int glyph_grid_count_codepoint(const struct glyph_grid *glyph_grid,
                               wchar_t codepoint);
int glyph_grid_count_value(const struct glyph_grid *glyph_grid,
                           int legend_value);

/* Assigns the values of settings->legend and marks those glyphs as explicit. */
void glyph_grid_apply_legend(struct glyph_grid *glyph_grid,
                             const struct settings *settings);

/* Assigns legend_value, which the file format defines, to each of codepoints
 * that has no explicit value, and marks those glyphs as explicit. */
void glyph_grid_declare_value(struct glyph_grid *glyph_grid,
                              const wchar_t *codepoints, int legend_value);

/* Assigns its native value to each glyph whose value is UNSET. */
void glyph_grid_assign_native_values(struct glyph_grid *glyph_grid);

/* Returns the value of codepoint in a world file, or UNSET if it has none. */
int legend_get_native_value(const struct ruleset *rules, wchar_t codepoint);

/* Returns the native value of codepoint, or UNSET if it has none or only a
 * world file can use it. */
int legend_get_bare_value(const struct ruleset *rules, wchar_t codepoint);

/* Returns the glyph at (x, y), which may be on the border. */
static inline const struct glyph *
glyph_grid_get_glyph(const struct glyph_grid *glyph_grid, int x, int y)
{
    return &glyph_grid
                ->glyphs[grid_get_kind(&glyph_grid->grid, point_make(x, y))];
}

#endif
