/* Symmetric field of view: if transparent cell A sees B, then B sees A. */
#ifndef GRID_FOV_H
#define GRID_FOV_H

#include "grid/grid.h"

constexpr int FOV_MAX_RADIUS = 31;
/* The index of the origin's row and bit in the result of fov_get_rows(). */
constexpr int FOV_CENTER = FOV_MAX_RADIUS + 1;
constexpr int FOV_ROW_COUNT = 2 * FOV_CENTER;

/* One transparency bit per cell, stored in both row-major and column-major
 * order so that each quadrant scan reads whole words. */
struct transparency_map {
    struct bit_matrix {
        int words_per_line;
        uint64_t *bits;
    } rows, columns;
    uint64_t fingerprint; /* a hash of the bits, updated incrementally */
};

/* The cells visible from `origin`: one bit mask per quadrant and depth. */
struct fov {
    struct point origin;
    int radius;
    uint64_t fingerprint; /* copied from the transparency map */
    uint64_t lines[4][FOV_MAX_RADIUS + 1];
};

/* Marks each cell of `grid` transparent unless its kind is in
 * `opaque_tiles`. */
void transparency_map_init(struct transparency_map *transparency,
                           const struct grid *grid, uint64_t opaque_tiles);
void transparency_map_free(struct transparency_map *transparency);
void transparency_map_set(struct transparency_map *transparency,
                          struct point position, bool is_transparent);

/* Computes the cells visible from `origin` within `radius`, including opaque
 * cells. */
void fov_compute(struct fov *fov, const struct transparency_map *transparency,
                 struct point origin, int radius);

/* Calls fov_compute() unless `fov` already holds its result. */
void fov_update(struct fov *fov, const struct transparency_map *transparency,
                struct point origin, int radius);

/* Returns true if `position` is visible in `fov`. */
bool fov_contains(const struct fov *fov, struct point position);

/* Sets bit FOV_CENTER + dx of `rows[FOV_CENTER + dy]` for each visible cell at
 * offset dx, dy. Rows beyond the radius are not written. */
void fov_get_rows(const struct fov *fov, uint64_t rows[FOV_ROW_COUNT]);

/* Returns true if no cell of a kind in `opaque_tiles` touches the segment
 * between `from` and `to`. Symmetric, and false for any cell that fov_compute()
 * hides. */
bool has_line_of_sight(const struct grid *grid, uint64_t opaque_tiles,
                       struct point from, struct point to);

#endif
