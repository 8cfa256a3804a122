/* Finds the grids in a text, without parsing their cells. */
#ifndef MAPFILE_IMPORT_BLOCKS_H
#define MAPFILE_IMPORT_BLOCKS_H

#include "base/alloc.h"
#include "mapfile/import/row_profile.h"

constexpr int MAX_GRID_BLOCKS = 100'000;

/* A contiguous range of rows that forms a candidate grid. */
struct grid_block {
    struct row_reader reader; /* positioned before the first row */
    const char *start, *end;  /* of the lines that hold the rows */
    int first_line, last_line;
    int detached_line; /* of a nearby row that matches the grid, or 0 */
    int row_count;
    int cell_row_count; /* rows of ROW_KIND_CELLS */
    int text_row_count; /* rows of ROW_KIND_TEXT or ROW_KIND_MARKUP */
    int width;          /* of the widest row; saturates for long rows */
    char separator;     /* 0 for a drawing */
    bool has_plain_row; /* if so, quotes around other rows are glyphs */
    bool is_framed;     /* the first and the last row are mostly one glyph */
    wchar_t dominant_glyph; /* of the first row */
    glyph_set glyphs;
};

typedef VECTOR(struct grid_block) grid_block_vector;

/* Returns the blocks that are maps, in order. The search takes linear time, and
 * ends at a block taller than WORLD_MAX_SIDE or after MAX_GRID_BLOCKS blocks.
 * The caller frees the items. */
grid_block_vector blocks_find_grids(struct line_reader lines);

/* Returns the block in which each remaining line is a row of glyphs. */
struct grid_block blocks_make_verbatim(struct line_reader lines);

/* Returns true if block has at most 4 columns, and varied numbers or many rows.
 */
bool blocks_is_coordinate_list(const struct grid_block *block);

#endif
