#include "mapfile/import/interpretation.h"

#include "grid/flood_fill.h"
#include "mapfile/import/glyph_classes.h"

/* Shape is measured on a central window, which bounds the time. */
constexpr int MAX_WINDOW_SIDE = 256;

struct interpretation interpretation_make(const struct grid_stats *stats,
                                          const char *style,
                                          enum confidence confidence)
{
    struct interpretation candidate = {.stats = stats,
                                       .style = style,
                                       .confidence = confidence,
                                       .wall_glyph = NO_GLYPH,
                                       .start = NO_POINT,
                                       .exit = NO_POINT};
    for (int i = 0; i < stats->glyph_count; i++)
        candidate.values[i] = stats->glyphs[i].explicit_value;
    return candidate;
}

int interpretation_resolve_value(const struct interpretation *candidate,
                                 int index)
{
    return candidate->values[index] == UNSET ? TILE_FLOOR
                                             : candidate->values[index];
}

bool interpretation_is_open(const struct interpretation *candidate,
                            struct point position)
{
    const int index = grid_get_kind(candidate->stats->grid, position);
    return candidate->values[index] != TILE_WALL &&
           (index != BLANK_GLYPH_INDEX ||
            candidate->floor_glyph <= BLANK_GLYPH_INDEX);
}

void interpretation_assign(struct interpretation *candidate,
                           const wchar_t *codepoints, int value)
{
    for (int i = 0; i < candidate->stats->glyph_count; i++)
        if (candidate->values[i] == UNSET &&
            is_glyph_in(candidate->stats->glyphs[i].codepoint, codepoints))
            candidate->values[i] = value;
}

int interpretation_count_cells(const struct interpretation *candidate,
                               int value)
{
    int count = 0;
    for (int i = 0; i < candidate->stats->glyph_count; i++)
        if (candidate->values[i] == value)
            count += candidate->stats->glyphs[i].cell_count;
    return count;
}

int interpretation_count_unknown_glyphs(const struct interpretation *candidate)
{
    int count = 0;
    for (int i = 0; i < candidate->stats->glyph_count; i++)
        count += candidate->values[i] == UNSET &&
                 candidate->stats->glyphs[i].cell_count;
    return count;
}

int interpretation_find_glyph(const struct interpretation *candidate, int value)
{
    int best = NO_GLYPH;
    for (int i = 0, max_count = 0; i < candidate->stats->glyph_count; i++) {
        if (candidate->values[i] == value &&
            candidate->stats->glyphs[i].cell_count > max_count) {
            best = i;
            max_count = candidate->stats->glyphs[i].cell_count;
        }
    }
    return best;
}

bool interpretation_is_enclosed(const struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    int open_count = 0;
    for (int i = 0; i < stats->glyph_count; i++)
        if (candidate->values[i] != TILE_WALL &&
            stats->glyphs[i].cell_count > 2)
            open_count += stats->glyphs[i].outline_count;
    return candidate->wall_glyph != NO_GLYPH &&
           stats->glyphs[candidate->wall_glyph].outline_count &&
           open_count <= 2 + stats->outline_length / 10;
}

bool interpretation_has_native_walls(const struct interpretation *candidate)
{
    return candidate->stats->is_line_maze ||
           candidate->wall_glyph == NO_GLYPH ||
           is_glyph_in(
               candidate->stats->glyphs[candidate->wall_glyph].codepoint,
               SOLID_GLYPHS);
}

bool interpretation_is_mirrored(const struct interpretation *candidate)
{
    constexpr int MIN_SIDE = 9;

    const int width = candidate->stats->grid->width;
    const int height = candidate->stats->grid->height;
    if (width < MIN_SIDE || height < MIN_SIDE || width > MAX_WINDOW_SIDE)
        return false;
    int inner_wall_count = 0;
    int mismatch_count = 0;
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            const bool is_wall =
                interpretation_is_wall(candidate, point_make(x, y));
            inner_wall_count += is_wall;
            mismatch_count +=
                is_wall !=
                interpretation_is_wall(candidate, point_make(width - 1 - x, y));
        }
    }
    return 8 * inner_wall_count > candidate->stats->cell_count &&
           20 * mismatch_count < inner_wall_count;
}

/* Copies the center of the grid to window as floor and wall, and starts a fill
 * of it. Where that crops the map, the window's edge is floor, since passages
 * may connect beyond it. */
static void start_fill(const struct interpretation *candidate,
                       struct grid *window, struct flood_fill *fill)
{
    const struct grid *grid = candidate->stats->grid;
    const int left =
        grid->width > MAX_WINDOW_SIDE ? (grid->width - MAX_WINDOW_SIDE) / 2 : 0;
    const int top = grid->height > MAX_WINDOW_SIDE
                        ? (grid->height - MAX_WINDOW_SIDE) / 2
                        : 0;
    grid_init(window, grid->width - 2 * left, grid->height - 2 * top,
              TILE_FLOOR, TILE_WALL);
    for (int y = top > 0; y < window->height - (top > 0); y++)
        for (int x = left > 0; x < window->width - (left > 0); x++)
            if (!interpretation_is_open(candidate,
                                        point_make(left + x, top + y)))
                window->cells[grid_get_cell(window, point_make(x, y))] =
                    TILE_WALL;
    flood_fill_init(fill, window, BIT(TILE_FLOOR), CONNECTIVITY_ORTHOGONAL);
}

int interpretation_measure_connectivity(const struct interpretation *candidate)
{
    struct grid window;
    struct flood_fill fill;
    int open_count = 0;
    int largest_count = 0;
    start_fill(candidate, &window, &fill);
    for (int cell = 0; cell < (int)grid_get_cell_count(&window); cell++) {
        if (window.cells[cell] != TILE_FLOOR || fill.is_filled[cell])
            continue;
        const int count = flood_fill_component(&fill, cell, INT32_MAX);
        open_count += count;
        largest_count = count > largest_count ? count : largest_count;
    }
    flood_fill_free(&fill);
    grid_free(&window);
    return open_count ? 100 * largest_count / open_count : 0;
}

enum route_status
interpretation_check_route(const struct interpretation *candidate,
                           struct point from, struct point to)
{
    const struct grid *grid = candidate->stats->grid;
    if (!point_is_valid(from) || !point_is_valid(to) ||
        grid->width > MAX_WINDOW_SIDE || grid->height > MAX_WINDOW_SIDE)
        return ROUTE_UNKNOWN;
    struct grid window;
    struct flood_fill fill;
    start_fill(candidate, &window, &fill);
    flood_fill_component(&fill, grid_get_cell(&window, from), INT32_MAX);
    const bool is_open = fill.is_filled[grid_get_cell(&window, to)];
    flood_fill_free(&fill);
    grid_free(&window);
    return is_open ? ROUTE_OPEN : ROUTE_BLOCKED;
}

void interpretation_close_exterior(struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    const struct grid *grid = stats->grid;
    const struct glyph_stats *blank = &stats->glyphs[BLANK_GLYPH_INDEX];
    constexpr int MAX_BLANKS_PER_FLOOR_CELL = 10;
    int floor_count = 0;
    for (int i = BLANK_GLYPH_INDEX + 1; i < stats->glyph_count; i++)
        floor_count += candidate->values[i] == TILE_FLOOR
                           ? stats->glyphs[i].cell_count
                           : 0;
    if (interpretation_resolve_value(candidate, BLANK_GLYPH_INDEX) !=
            TILE_FLOOR ||
        blank->explicit_value != UNSET || stats->has_player ||
        blank->cell_count >= MAX_BLANKS_PER_FLOOR_CELL * floor_count)
        return;
    bool has_blank = false; /* `cell_count` omits the margins */
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            const struct point position = point_make(x, y);
            if (grid_get_kind(grid, position) != BLANK_GLYPH_INDEX)
                continue;
            has_blank = true;
            if (point_is_equal(position, candidate->start) ||
                point_is_equal(position, candidate->exit))
                return;
            for (int heading = 0; heading < HEADING_COUNT; heading += 2) {
                const struct point next = point_step(position, heading);
                if (grid_contains(grid, next) &&
                    grid_get_kind(grid, next) != BLANK_GLYPH_INDEX &&
                    !interpretation_is_wall(candidate, next))
                    return;
            }
        }
    if (has_blank)
        candidate->values[BLANK_GLYPH_INDEX] = TILE_WALL;
}
