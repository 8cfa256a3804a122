/* Distinguishes the rows of a grid from the titles, sizes, comments, code and
 * move lists around it. */
#ifndef MAPFILE_IMPORT_ROW_PROFILE_H
#define MAPFILE_IMPORT_ROW_PROFILE_H

#include "mapfile/import/cells.h"
#include "mapfile/import/row_reader.h"

constexpr int ROW_SAMPLE_LENGTH = 96;

/* A hashed set of glyphs, in which all line glyphs are one member. */
typedef struct {
    uint64_t bits[4];
} glyph_set;

bool glyph_set_contains(const glyph_set *set, wchar_t codepoint);
void glyph_set_add_all(glyph_set *set, const glyph_set *other);
int glyph_set_count(const glyph_set *set);

/* The classification of a row without its neighbors. */
enum row_kind {
    ROW_KIND_CELLS,
    ROW_KIND_NUMBERS, /* a few integers, such as a size or a position */
    ROW_KIND_TEXT,
    ROW_KIND_MARKUP /* never part of a grid */
};

/* Statistics of the first ROW_SAMPLE_LENGTH characters of a trimmed row. */
struct row_profile {
    struct text_row row;
    enum row_kind kind;
    wchar_t codepoints[ROW_SAMPLE_LENGTH + 1];
    int length, digit_count;
    int glyph_count; /* excludes whitespace and separators, as does glyphs */
    glyph_set glyphs;
    struct cell_counts cells;
    wchar_t dominant_glyph; /* the most frequent; '-' for any line glyph */
    bool is_uniform;        /* dominant_glyph is most of the row */
};

void row_profile_init(struct row_profile *profile, const struct text_row *row);

/* Returns true if row can belong to the grid that contains the adjacent row
 * `neighbor` and consists of grid_glyphs. The less row resembles cells, the
 * more closely it must match. */
bool row_profile_fits_grid(const struct row_profile *row,
                           const struct row_profile *neighbor,
                           const glyph_set *grid_glyphs);

#endif
