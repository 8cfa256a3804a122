/* Decides whether a grid was drawn in bodyhop's own glyphs. */
#ifndef MAPFILE_IMPORT_NATIVE_GLYPHS_H
#define MAPFILE_IMPORT_NATIVE_GLYPHS_H

#include "mapfile/import/interpretation.h"

#define NATIVE_STYLE "bodyhop glyphs"

/* Returns true if every glyph has a native or an explicit value. */
bool native_glyphs_cover_grid(const struct grid_stats *stats);

/* Returns true if the grid was evidently drawn in native glyphs. */
bool native_glyphs_match(const struct grid_stats *stats);

/* Returns the interpretation in which each glyph has its native value. */
struct interpretation native_glyphs_interpret(const struct grid_stats *stats);

#endif
