#include "mapfile/import/claims.h"

#include "mapfile/import/endpoints.h"
#include "mapfile/import/glyph_classes.h"

/* A larger map is unlikely to be won in one step. */
constexpr int MAX_TRIVIAL_CELL_COUNT = 64;

/* Returns true if a cell of glyph is in the outer wall, or continues a
 * horizontal line. */
static bool is_in_wall(const struct interpretation *candidate,
                       const struct glyph_stats *glyph)
{
    const struct grid_stats *stats = candidate->stats;
    return (glyph->outline_count && stats->grid->height > 2 &&
            candidate->values[stats->outline_glyph] == TILE_WALL) ||
           (stats->is_line_maze && !stats->has_player &&
            grid_stats_count_adjacent(stats, glyph, L"-─━═", STEP_HORIZONTAL));
}

/* Returns true if the glyphs are those of a game in which a lone letter is a
 * monster or an item: a known format, or '@' between conventional walls. */
static bool has_item_letters(const struct interpretation *candidate)
{
    return candidate->confidence == CONFIDENCE_SIGNATURE ||
           (candidate->stats->has_player &&
            interpretation_has_native_walls(candidate));
}

/* Returns the value that an unknown glyph may have instead of floor, or UNSET
 * for an item. Only a map with a conventional start can have items. */
static int get_plausible_value(const struct interpretation *candidate,
                               const struct glyph_stats *glyph)
{
    const struct grid_stats *stats = candidate->stats;
    const bool is_unique = glyph->cell_count == 1;
    const int rank = get_wall_rank(glyph->codepoint);
    if (glyph->is_terrain || rank == WALL_RANK_SOLID ||
        (rank > 0 && glyph->cell_count > 2 && !has_item_letters(candidate)))
        return TILE_WALL;
    const int start = interpretation_find_glyph(candidate, LEGEND_PLAYER);
    if (!point_is_valid(stats->settings->start) &&
        (start == NO_GLYPH ||
         (stats->glyphs[start].explicit_value == UNSET &&
          !is_glyph_in(stats->glyphs[start].codepoint, L"@SPp"))))
        return is_unique ? LEGEND_PLAYER : TILE_WALL;
    const bool has_exit = point_is_valid(candidate->exit) ||
                          point_is_valid(stats->settings->exit);
    const int item_value = is_in_wall(candidate, glyph) ? TILE_WALL : UNSET;
    /* A lone letter in Pac-Man may be the player, since P is also a ghost. */
    if (has_item_letters(candidate) &&
        (!is_unique || has_exit || !is_letter_glyph(glyph->codepoint) ||
         (stats->has_player && !is_glyph_in(glyph->codepoint, L"SPEFGTX"))))
        return item_value;
    if (is_unique && has_exit)
        return item_value == UNSET ? LEGEND_PLAYER : item_value;
    if (is_unique)
        return is_glyph_in(glyph->codepoint, START_MARKS) ||
                       stats->has_player != has_item_letters(candidate)
                   ? LEGEND_PLAYER
                   : TILE_EXIT;
    if (glyph->cell_count <= 4 && is_glyph_in(glyph->codepoint, EXIT_MARKS))
        return TILE_EXIT;
    /* Numbers are textures or costs, and a maze with S has an exit. */
    return glyph->number || is_digit_glyph(glyph->codepoint) ||
                   (!has_exit && grid_stats_count_cells(stats, L"S") == 1)
               ? TILE_WALL
               : item_value;
}

/* Returns true if the glyph at `index` is read as one cell of a native
 * tile, although foreign glyphs suggest another game, whose exit it may be.
 */
static bool is_doubtful_tile(const struct interpretation *candidate, int index)
{
    const struct glyph_stats *glyph = &candidate->stats->glyphs[index];
    return glyph->cell_count == 1 && !candidate->stats->has_legend &&
           !point_is_valid(candidate->exit) &&
           is_glyph_in(glyph->codepoint, L"^%_=:~*&") &&
           candidate->values[index] == glyph->native_value &&
           candidate->confidence < CONFIDENCE_SIGNATURE &&
           interpretation_count_cells(candidate, UNSET);
}

void claims_find_ambiguous_glyph(struct interpretation *candidate)
{
    candidate->ambiguous_glyph = NO_GLYPH;
    for (int i = 0, max_priority = 0; i < candidate->stats->glyph_count; i++) {
        const struct glyph_stats *glyph = &candidate->stats->glyphs[i];
        const int priority =
            1 + 2 * glyph->is_terrain + (glyph->cell_count == 1);
        int value = candidate->values[i] == UNSET && glyph->cell_count
                        ? get_plausible_value(candidate, glyph)
                        : UNSET;
        if (is_doubtful_tile(candidate, i)) {
            candidate->values[i] = UNSET;
            value = TILE_EXIT;
        }
        if (value != UNSET && priority > max_priority) {
            candidate->ambiguous_glyph = i;
            candidate->ambiguous_value = value;
            max_priority = priority;
        }
    }
}

/* Returns true if most of row y is glyphs with a blank after each. */
static bool is_spaced_row(const struct grid *grid, int y)
{
    constexpr int MIN_GLYPH_COUNT = 5;
    int count = 0;
    for (int x = 0; x < grid->width; x++)
        count += grid_get_kind(grid, point_make(x, y)) != BLANK_GLYPH_INDEX &&
                 grid_get_kind(grid, point_make(x + 1, y)) == BLANK_GLYPH_INDEX;
    return count >= MIN_GLYPH_COUNT && 5 * count > 2 * grid->width;
}

bool claims_has_irregular_spacing(const struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    for (int i = BLANK_GLYPH_INDEX + 1; i < stats->glyph_count; i++)
        if (candidate->values[i] == TILE_FLOOR &&
            is_digit_glyph(stats->glyphs[i].codepoint) &&
            grid_stats_count_adjacent(stats, &stats->glyphs[i], L" ",
                                      STEP_HORIZONTAL) == MAX_SAMPLED_POSITIONS)
            return true;
    return !stats->is_line_maze && !stats->is_respaced &&
           is_spaced_row(stats->grid, 0) &&
           (is_spaced_row(stats->grid, 1) ||
            interpretation_is_enclosed(candidate));
}

const char *claims_check_layout(const struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    if (claims_has_irregular_spacing(candidate))
        return "blanks separate cells that are not aligned, or not equally "
               "wide";
    if (candidate->floor_glyph > BLANK_GLYPH_INDEX &&
        !interpretation_is_enclosed(candidate) && stats->is_ragged)
        return "the rows differ in width, and no outer wall encloses them";
    if (candidate->is_gap_ambiguous && !grid_stats_count_cells(stats, L"@"))
        return "cannot tell whether a gap in the outer wall is the start or "
               "the exit (--start X,Y and --exit X,Y set them)";
    if (!stats->has_player && stats->cell_count > MAX_TRIVIAL_CELL_COUNT &&
        point_is_valid(candidate->start) && point_is_valid(candidate->exit) &&
        squared_distance(candidate->start, candidate->exit) == 1)
        return "the guessed start and exit are adjacent (--start X,Y and "
               "--exit X,Y set them)";
    if ((!candidate->has_lettered_endpoints ||
         interpretation_count_cells(candidate, UNSET)) &&
        !stats->has_player &&
        interpretation_check_route(candidate, candidate->start,
                                   candidate->exit) == ROUTE_BLOCKED)
        return "no route joins the guessed start and exit (--start X,Y and "
               "--exit X,Y set them)";
    return nullptr;
}
