/* Corrects grids in which one character is not one cell. Each function changes
 * the grid only if it has the layout in question. */
#ifndef MAPFILE_IMPORT_RESHAPE_H
#define MAPFILE_IMPORT_RESHAPE_H

#include "mapfile/glyph_grid.h"

/* Removes the blank after each cell of rows such as "# # #". */
void reshape_remove_spacing(struct glyph_grid *glyphs);

/* Among double-width glyphs, makes one cell of each pair of blanks. */
void reshape_merge_blank_pairs(struct glyph_grid *glyphs);

/* In a compact line maze, whose passages lie between the rows, adds a row for
 * each passage. Returns true if it did. */
bool reshape_expand_rows(struct glyph_grid *glyphs);

/* In a line maze drawn without posts, fills each blank junction with '+'. */
void reshape_add_missing_posts(struct glyph_grid *glyphs);

/* Moves the cells of `post` that are wall posts to a new explicit wall glyph
 * with the same codepoint. A post is aligned with one in the first row and one
 * in the first column; a '+' is also a post unless it is in a straight wall. */
void reshape_separate_posts(struct glyph_grid *glyphs, wchar_t post);

/* Returns true if a third of the perimeter is blank, other than by spacing. */
bool reshape_has_open_edge(const struct glyph_grid *glyphs);

/* Undoes the cropping of a rectangle of width x height cells at origin. */
void reshape_restore_margins(struct glyph_grid *glyphs, struct point origin,
                             int width, int height);

#endif
