/* Bit-parallel shadowcasting. Each quadrant is scanned line by line, and each
 * run of transparent cells passes a narrower sector to the next line. A
 * transparent cell is visible if its center is in the sector, which gives
 * symmetry; an opaque cell is visible if the sector touches it. */
#include "grid/fov.h"

#include "base/alloc.h"
#include "base/random.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

/* Width of the opaque margin around the map, and the origin's bit index in a
 * line. */
constexpr int MARGIN = FOV_MAX_RADIUS + 1;

enum quadrant { QUADRANT_SOUTH, QUADRANT_NORTH, QUADRANT_EAST, QUADRANT_WEST };

struct slope {
    int offset, depth;
};

/* Parameters for scanning one quadrant. */
struct quadrant_scan {
    const uint64_t *origin_line; /* first word within range of the origin */
    int line_stride, shift, radius;
    const int *half_widths; /* half the disc's width, indexed by depth */
    uint64_t *visible;
};

static void bit_matrix_init(struct bit_matrix *lines, int length, int count)
{
    lines->words_per_line = (length + 2 * MARGIN) / 64 + 2;
    lines->bits = alloc_zeroed((size_t)lines->words_per_line *
                                   (size_t)(count + 2 * MARGIN),
                               sizeof(uint64_t));
}

/* Toggles `bits` of `line`, starting at `offset`. They must lie in one word.
 * Returns the change to the fingerprint. */
static uint64_t bit_matrix_toggle(struct bit_matrix *lines, int line,
                                  int offset, uint64_t bits)
{
    const int index =
        (line + MARGIN) * lines->words_per_line + (offset + MARGIN) / 64;
    const uint64_t seed =
        (uint64_t)lines->words_per_line << 32 | (unsigned)index;
    const uint64_t old_word = lines->bits[index];
    lines->bits[index] ^= bits << (offset + MARGIN) % 64;
    return hash_combine(seed, old_word) ^
           hash_combine(seed, lines->bits[index]);
}

void transparency_map_set(struct transparency_map *transparency,
                          struct point position, bool is_transparent)
{
    struct bit_matrix *rows = &transparency->rows;
    const uint64_t word =
        rows->bits[(position.y + MARGIN) * rows->words_per_line +
                   (position.x + MARGIN) / 64];
    if (mask_has(word, (position.x + MARGIN) % 64) == is_transparent)
        return;
    transparency->fingerprint ^=
        bit_matrix_toggle(rows, position.y, position.x, 1);
    bit_matrix_toggle(&transparency->columns, position.x, position.y, 1);
}

/* Sets the transparency bits of the MARGIN x MARGIN block of `grid` whose top
 * left cell is `corner`, clipped to `grid`. */
static void init_block(struct transparency_map *transparency,
                       const struct grid *grid, uint64_t opaque_tiles,
                       struct point corner)
{
    static_assert(MARGIN == 32, "a block's row must be half of a 64-bit word");
    const int width = MIN(MARGIN, grid->width - corner.x);
    const int height = MIN(MARGIN, grid->height - corner.y);
    const uint8_t *cells = grid->cells + grid_get_cell(grid, corner);
    uint32_t opaque_columns[MARGIN] = {};
    for (int y = 0; y < height; y++, cells += grid->stride) {
        uint32_t opaque_row = 0;
        for (int x = width - 1; x >= 0; x--)
            opaque_row = 2 * opaque_row + mask_has(opaque_tiles, cells[x]);
        transparency->fingerprint ^=
            bit_matrix_toggle(&transparency->rows, corner.y + y, corner.x,
                              (BIT(width) - 1) ^ opaque_row);
        for (; opaque_row; opaque_row &= opaque_row - 1)
            opaque_columns[__builtin_ctz(opaque_row)] |= 1U << y;
    }
    for (int x = 0; x < width; x++)
        bit_matrix_toggle(&transparency->columns, corner.x + x, corner.y,
                          (BIT(height) - 1) ^ opaque_columns[x]);
}

void transparency_map_init(struct transparency_map *transparency,
                           const struct grid *grid, uint64_t opaque_tiles)
{
    bit_matrix_init(&transparency->rows, grid->width, grid->height);
    bit_matrix_init(&transparency->columns, grid->height, grid->width);
    transparency->fingerprint = RANDOM_INCREMENT;
    for (int y = 0; y < grid->height; y += MARGIN)
        for (int x = 0; x < grid->width; x += MARGIN)
            init_block(transparency, grid, opaque_tiles, point_make(x, y));
}

void transparency_map_free(struct transparency_map *transparency)
{
    free(transparency->rows.bits);
    free(transparency->columns.bits);
}

/* Returns a mask of bits `first` to `last`; 0 if `last` is `first` - 1. */
static uint64_t make_bit_range(int first, int last)
{
    return (UINT64_C(2) << last) - (UINT64_C(1) << first);
}

/* Returns the intersection of `slope` with line `depth`, in half cells from bit
 * 0, rounded down. Sets `*is_exact` if there was no remainder. */
static int intersect_slope(struct slope slope, int depth, bool *is_exact)
{
    const unsigned half_cells =
        2 * (unsigned)(slope.offset * depth + MARGIN * slope.depth);
    *is_exact = half_cells % (unsigned)slope.depth == 0;
    return (int)(half_cells / (unsigned)slope.depth);
}

/* Marks the visible cells between the slopes `low` and `high`, from line
 * `depth` to `scan->radius`. */
static void scan_sector(const struct quadrant_scan *scan, int depth,
                        struct slope low, struct slope high)
{
    for (; depth <= scan->radius; depth++) {
        const uint64_t *words =
            scan->origin_line + (long)depth * scan->line_stride;
        const uint64_t transparent =
            words[0] >> scan->shift | words[1] << 1 << (63 - scan->shift);
        const int half_width = scan->half_widths[depth];
        const uint64_t disc =
            make_bit_range(MARGIN - half_width, MARGIN + half_width);
        bool is_low_exact;
        bool is_high_exact;
        const int from = intersect_slope(low, depth, &is_low_exact);
        const int to = intersect_slope(high, depth, &is_high_exact);
        const int first = (from + 1) / 2;
        const int last = (to + !is_high_exact) / 2;
        const uint64_t touched = make_bit_range(first, last) & disc;
        const uint64_t centers_in_sector =
            make_bit_range((from + 1 + !is_low_exact) / 2, to / 2);
        scan->visible[depth] |= touched & (centers_in_sector | ~transparent);

        uint64_t runs = touched & transparent;
        if (!runs)
            return;
        /* Recurse for each run except the last, which the outer loop
         * continues. */
        while (runs != touched || runs & (runs + (runs & -runs))) {
            const uint64_t after_run = runs + (runs & -runs);
            const int start = __builtin_ctzll(runs);
            const int end = 63 - __builtin_clzll(runs & ~after_run);
            struct slope run_high = high;
            if (start > first)
                low = (struct slope){2 * (start - MARGIN) - 1, 2 * depth};
            if (end < last)
                run_high = (struct slope){2 * (end - MARGIN) + 1, 2 * depth};
            runs &= after_run;
            if (!runs) {
                high = run_high;
                break;
            }
            scan_sector(scan, depth + 1, low, run_high);
        }
    }
}

void fov_compute(struct fov *fov, const struct transparency_map *transparency,
                 struct point origin, int radius)
{
    assert(radius >= 0 && radius <= FOV_MAX_RADIUS);
    int half_widths[FOV_MAX_RADIUS + 1];
    for (int depth = 0, half_width = radius; depth <= radius; depth++) {
        while (!point_is_within(point_make(0, 0), point_make(half_width, depth),
                                radius))
            half_width--;
        half_widths[depth] = half_width;
    }
    fov->origin = origin;
    fov->radius = radius;
    fov->fingerprint = transparency->fingerprint;
    for (int quadrant = QUADRANT_SOUTH; quadrant <= QUADRANT_WEST; quadrant++) {
        const bool is_row_major = quadrant < QUADRANT_EAST;
        const struct bit_matrix *lines =
            is_row_major ? &transparency->rows : &transparency->columns;
        const int line = is_row_major ? origin.y : origin.x;
        const int offset = is_row_major ? origin.x : origin.y;
        const struct quadrant_scan scan = {
            .origin_line =
                &lines->bits[(line + MARGIN) * lines->words_per_line +
                             offset / 64],
            .line_stride =
                quadrant % 2 ? -lines->words_per_line : lines->words_per_line,
            .shift = offset % 64,
            .radius = radius,
            .half_widths = half_widths,
            .visible = fov->lines[quadrant]};
        memset(scan.visible, 0, (size_t)(radius + 1) * sizeof *scan.visible);
        scan_sector(&scan, 1, (struct slope){-1, 1}, (struct slope){1, 1});
    }
}

void fov_update(struct fov *fov, const struct transparency_map *transparency,
                struct point origin, int radius)
{
    if (fov->fingerprint != transparency->fingerprint ||
        fov->radius != radius || !point_is_equal(fov->origin, origin))
        fov_compute(fov, transparency, origin, radius);
}

void fov_get_rows(const struct fov *fov, uint64_t rows[FOV_ROW_COUNT])
{
    static_assert(FOV_CENTER == MARGIN);
    memset(rows + FOV_CENTER - fov->radius, 0,
           (size_t)(2 * fov->radius + 1) * sizeof *rows);
    rows[FOV_CENTER] = BIT(FOV_CENTER);
    for (int depth = 1; depth <= fov->radius; depth++) {
        const uint64_t south = fov->lines[QUADRANT_SOUTH][depth];
        const uint64_t north = fov->lines[QUADRANT_NORTH][depth];
        const uint64_t east = fov->lines[QUADRANT_EAST][depth];
        const uint64_t west = fov->lines[QUADRANT_WEST][depth];
        rows[FOV_CENTER + depth] |= south;
        rows[FOV_CENTER - depth] |= north;
        for (uint64_t bits = east; bits; bits &= bits - 1)
            rows[__builtin_ctzll(bits)] |= BIT(FOV_CENTER + depth);
        for (uint64_t bits = west; bits; bits &= bits - 1)
            rows[__builtin_ctzll(bits)] |= BIT(FOV_CENTER - depth);
    }
}

bool fov_contains(const struct fov *fov, struct point position)
{
    const int dx = position.x - fov->origin.x;
    const int dy = position.y - fov->origin.y;
    if (chebyshev_distance(position, fov->origin) > fov->radius)
        return false;
    const uint64_t row_bits = fov->lines[QUADRANT_SOUTH + (dy < 0)][abs(dy)];
    const uint64_t column_bits = fov->lines[QUADRANT_EAST + (dx < 0)][abs(dx)];
    return (row_bits >> (MARGIN + dx) | column_bits >> (MARGIN + dy)) & 1 ||
           (dx == 0 && dy == 0);
}

bool has_line_of_sight(const struct grid *grid, uint64_t opaque_tiles,
                       struct point from, struct point to)
{
    const int dx = abs(to.x - from.x);
    const int dy = abs(to.y - from.y);
    const int step_x = to.x < from.x ? -1 : 1;
    const int step_y = to.y < from.y ? -grid->stride : grid->stride;
    const int length = dx > dy ? dx : dy;
    const int minor_length = dx > dy ? dy : dx;
    const int major_step = dx > dy ? step_x : step_y;
    const int minor_step = dx > dy ? step_y : step_x;
    const uint8_t *cell = grid->cells + grid_get_cell(grid, from);
    uint64_t touched = 0;
    for (int i = 1, error = length; i < length; i++) {
        error += 2 * minor_length;
        const int has_minor_step = error >= 2 * length;
        error -= has_minor_step * 2 * length;
        cell += major_step + has_minor_step * minor_step;
        /* If `error` is 0, the segment passes between two cells. */
        touched |= BIT(*cell) | BIT(cell[error ? 0 : -minor_step]);
    }
    return !(touched & opaque_tiles);
}
