#include "mapfile/import/evaluator.h"

#include "mapfile/import/claims.h"
#include "mapfile/import/endpoints.h"
#include "mapfile/import/glyph_classes.h"
#include "mapfile/import/styles.h"

constexpr int MIN_CONFIDENCE_MARGIN = 2;
constexpr int MIN_SIGNIFICANT_OUTLINE_LENGTH = 40;

/* What the shape of the grid shows if a candidate's walls are right. */
struct shape {
    int contrast; /* the wall's rank less the floor's */
    int connected_percent;
    enum route_status route; /* from the start to the exit */
};

static enum confidence rate_enclosure(const struct interpretation *candidate,
                                      struct shape shape)
{
    const struct grid_stats *stats = candidate->stats;
    const int open_count =
        stats->cell_count - interpretation_count_cells(candidate, TILE_WALL);
    const bool is_conventional = shape.contrast > 0;
    /* With few open cells, it may be an open field around one obstacle. */
    const bool has_enough_floor =
        5 * open_count >= (is_conventional ? 1 : 2) *
                              (stats->cell_count - stats->outline_length) &&
        (stats->glyphs[candidate->wall_glyph].codepoint != L'0' ||
         4 * open_count > stats->cell_count);
    if (shape.route == ROUTE_OPEN || shape.connected_percent >= 90 ||
        (shape.route == ROUTE_UNKNOWN && is_conventional &&
         shape.connected_percent >= 50))
        return has_enough_floor ? CONFIDENCE_HIGH : CONFIDENCE_LOW;
    if (has_enough_floor && shape.connected_percent >= 50)
        return is_conventional ? CONFIDENCE_MEDIUM : CONFIDENCE_LOW;
    /* Exactly two gaps are unlikely to be chance, unless the grid is tiny. */
    return stats->outline_length >= MIN_SIGNIFICANT_OUTLINE_LENGTH &&
                   candidate->floor_glyph != NO_GLYPH &&
                   stats->glyphs[candidate->floor_glyph].outline_count == 2
               ? CONFIDENCE_LOW
               : CONFIDENCE_NONE;
}

/* Without an outer wall, digits follow either convention: a reading can then
 * win only if the opposite one has no route and no connected floor. */
static enum confidence rate_open_grid(const struct interpretation *candidate,
                                      struct shape shape)
{
    const struct grid_stats *stats = candidate->stats;
    const wchar_t wall = stats->glyphs[candidate->wall_glyph].codepoint;
    /* A floor that runs around the outline connects any two marks. */
    const bool has_passages =
        candidate->floor_glyph != NO_GLYPH &&
        4 * stats->glyphs[candidate->floor_glyph].outline_count <
            3 * stats->outline_length;
    const bool is_letter_convention =
        shape.contrast >= 2 && !is_digit_glyph(wall);
    if (shape.route == ROUTE_OPEN)
        return is_letter_convention                 ? CONFIDENCE_HIGH
               : has_passages || shape.contrast > 0 ? CONFIDENCE_MEDIUM
                                                    : CONFIDENCE_LOW;
    const bool joins_corners =
        shape.route == ROUTE_UNKNOWN &&
        interpretation_check_route(
            candidate, point_make(0, 0),
            point_make(stats->grid->width - 1, stats->grid->height - 1)) ==
            ROUTE_OPEN;
    if (shape.contrast > 0)
        return joins_corners || shape.connected_percent >= 85
                   ? CONFIDENCE_MEDIUM
               : shape.connected_percent >= 50 ? CONFIDENCE_LOW
                                               : CONFIDENCE_NONE;
    return joins_corners || (shape.route == ROUTE_UNKNOWN && has_passages &&
                             shape.connected_percent >= 90)
               ? CONFIDENCE_LOW
               : CONFIDENCE_NONE;
}

/* Combines two kinds of evidence: the convention for the glyphs, and shape. */
static enum confidence rate_walls(const struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    if (candidate->wall_glyph == NO_GLYPH)
        return CONFIDENCE_NONE;
    const struct glyph_stats *wall = &stats->glyphs[candidate->wall_glyph];
    const int unknown_count = interpretation_count_cells(candidate, UNSET);
    const bool is_enclosed = interpretation_is_enclosed(candidate);
    /* Inner walls must outnumber the unknown cells, and a bare frame must
     * explain most of its interior. */
    if (!is_enclosed
            ? unknown_count > wall->cell_count + 2
            : wall->cell_count == wall->outline_count &&
                  candidate->ambiguous_glyph != NO_GLYPH &&
                  stats->glyphs[candidate->ambiguous_glyph].is_terrain &&
                  5 * unknown_count > stats->cell_count - stats->outline_length)
        return CONFIDENCE_NONE;
    const int floor = candidate->floor_glyph == NO_GLYPH
                          ? BLANK_GLYPH_INDEX
                          : candidate->floor_glyph;
    const int floor_rank = get_wall_rank(stats->glyphs[floor].codepoint);
    const struct shape shape = {
        .contrast = get_wall_rank(wall->codepoint) - floor_rank,
        .connected_percent = interpretation_measure_connectivity(candidate),
        .route = interpretation_check_route(candidate, candidate->start,
                                            candidate->exit)};
    if (candidate->floor_glyph == NO_GLYPH &&
        (!is_enclosed || shape.route == ROUTE_BLOCKED))
        return CONFIDENCE_NONE;
    /* Lines may be drawn with no cell for the passage between them. */
    if (stats->is_line_maze && is_enclosed)
        return shape.route == ROUTE_OPEN || shape.connected_percent >= 35
                   ? CONFIDENCE_HIGH
                   : CONFIDENCE_LOW;
    if ((shape.contrast >= 3 && wall->cell_count > 1) ||
        (floor_rank == WALL_RANK_PLAIN_FLOOR && is_enclosed))
        return CONFIDENCE_HIGH;
    const enum confidence confidence = is_enclosed
                                           ? rate_enclosure(candidate, shape)
                                           : rate_open_grid(candidate, shape);
    /* Against the convention for a glyph such as X, only a route is proof. */
    const bool has_wall_as_floor =
        shape.contrast < 0 && floor_rank == 1 &&
        !is_digit_glyph(stats->glyphs[floor].codepoint);
    if (has_wall_as_floor && confidence == CONFIDENCE_LOW)
        return CONFIDENCE_NONE;
    return has_wall_as_floor && shape.route != ROUTE_OPEN &&
                   confidence == CONFIDENCE_HIGH
               ? CONFIDENCE_MEDIUM
               : confidence;
}

static void rate_candidate(struct interpretation *candidate)
{
    endpoints_detect(candidate);
    claims_find_ambiguous_glyph(candidate);
    if (interpretation_count_cells(candidate, TILE_WALL) ==
        candidate->stats->cell_count)
        candidate->confidence = CONFIDENCE_INVALID;
    else if (candidate->confidence == CONFIDENCE_UNRATED)
        candidate->confidence = rate_walls(candidate);
}

/* Returns 2 if an unknown glyph may be terrain, 1 if a mark, and else 0. */
static int get_doubt(const struct interpretation *candidate)
{
    return candidate->ambiguous_glyph == NO_GLYPH
               ? 0
               : 1 + (candidate->ambiguous_value == TILE_WALL);
}

/* Orders by confidence, then by doubt. */
static int get_sort_key(const struct interpretation *candidate)
{
    return 3 * candidate->confidence - get_doubt(candidate);
}

/* Returns true if `other` is a different map that explains as much as best. */
static bool is_alternative(const struct interpretation *best,
                           const struct interpretation *other)
{
    if (other->confidence == CONFIDENCE_INVALID ||
        (get_doubt(other) > get_doubt(best) &&
         best->confidence >= CONFIDENCE_MEDIUM))
        return false;
    for (int i = 0; i < best->stats->glyph_count; i++)
        if (best->stats->glyphs[i].cell_count &&
            interpretation_resolve_value(best, i) !=
                interpretation_resolve_value(other, i))
            return true;
    return false;
}

/* Returns true if the cells are spread over most of the values 0 to 15. */
static bool has_wall_masks(const struct grid_stats *stats)
{
    constexpr int MAX_MASK = 15;
    constexpr int MIN_DISTINCT_MASKS = 11;
    for (int i = BLANK_GLYPH_INDEX + 1; i < stats->glyph_count; i++) {
        const struct glyph_stats *glyph = &stats->glyphs[i];
        const bool is_mask =
            glyph->number
                ? glyph->number > 0 && glyph->number <= MAX_MASK
                : is_glyph_in(glyph->codepoint, L"0123456789ABCDEFabcdef");
        if (!is_mask || 3 * glyph->cell_count > stats->cell_count)
            return false;
    }
    return stats->glyph_count > MIN_DISTINCT_MASKS;
}

/* Returns true if a legend assigns a tile, which settles the style. */
static bool has_terrain_legend(const struct grid_stats *stats)
{
    for (int i = 0; stats->has_legend && i < stats->glyph_count; i++) {
        const int value = stats->glyphs[i].explicit_value;
        if (value >= 0 && value < LEGEND_PLAYER && value != TILE_EXIT)
            return true;
    }
    return false;
}

static enum evaluation_status get_status(const struct evaluation *evaluation,
                                         const struct grid_stats *stats)
{
    const struct interpretation *best = &evaluation->best;
    const struct interpretation *runner_up = &evaluation->runner_up;
    if (best->confidence >= CONFIDENCE_SIGNATURE &&
        best->ambiguous_glyph == NO_GLYPH)
        return EVALUATION_ACCEPTED;
    if (has_terrain_legend(stats) && best->confidence != CONFIDENCE_INVALID)
        return EVALUATION_ACCEPTED;
    if (has_wall_masks(stats))
        return EVALUATION_WALL_MASKS;
    const bool has_start =
        point_is_valid(best->start) || point_is_valid(stats->settings->start);
    const bool has_unknown_terrain = get_doubt(best) == 2;
    if ((stats->grid->width == 1 || stats->grid->height == 1) &&
        (best->wall_glyph != NO_GLYPH ||
         best->confidence < CONFIDENCE_MEDIUM) &&
        (!has_start || (has_unknown_terrain && !stats->has_legend)))
        return EVALUATION_ONE_DIMENSIONAL;
    const bool is_unaided =
        !stats->has_legend && !point_is_valid(stats->settings->start);
    if (is_unaided && claims_has_irregular_spacing(best))
        return EVALUATION_AMBIGUOUS_LAYOUT;
    if (best->confidence < CONFIDENCE_MEDIUM ||
        (runner_up->style &&
         best->confidence - runner_up->confidence < MIN_CONFIDENCE_MARGIN))
        return has_unknown_terrain &&
                       stats->glyphs[best->ambiguous_glyph].is_terrain
                   ? EVALUATION_UNKNOWN_TERRAIN
                   : EVALUATION_AMBIGUOUS_WALL;
    if (best->ambiguous_glyph != NO_GLYPH && !stats->has_legend)
        return EVALUATION_AMBIGUOUS_GLYPH;
    return is_unaided && claims_check_layout(best) ? EVALUATION_AMBIGUOUS_LAYOUT
                                                   : EVALUATION_ACCEPTED;
}

struct evaluation evaluate_grid(const struct grid_stats *stats)
{
    const interpretation_vector candidates = styles_propose_all(stats);
    struct evaluation result = {};
    for (int i = 0; i < candidates.count; i++) {
        struct interpretation *candidate = &candidates.items[i];
        rate_candidate(candidate);
        if (i == 0 || get_sort_key(candidate) > get_sort_key(&result.best))
            result.best = *candidate;
    }
    for (int i = 0; i < candidates.count; i++) {
        const struct interpretation *candidate = &candidates.items[i];
        if (is_alternative(&result.best, candidate) &&
            (!result.runner_up.style ||
             get_sort_key(candidate) > get_sort_key(&result.runner_up)))
            result.runner_up = *candidate;
    }
    free(candidates.items);
    result.status = get_status(&result, stats);
    return result;
}
