#include "mapfile/import/styles.h"

#include "mapfile/import/glyph_classes.h"
#include "mapfile/import/native_glyphs.h"

/* Up to this many '@' are duplicate players, if the only other unknown glyph
 * can be the floor. Otherwise they are terrain or items. */
constexpr int MAX_DUPLICATE_PLAYERS = 3;
constexpr int MAX_WALL_CANDIDATES = 5;

/* Among foreign glyphs, native terrain is ambiguous unless it is conventional.
 */
static void assign_native_values(struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    for (int i = 0; i < stats->glyph_count; i++) {
        const struct glyph_stats *glyph = &stats->glyphs[i];
        if (candidate->values[i] == UNSET &&
            (stats->has_legend || !glyph->is_terrain ||
             is_glyph_in(glyph->codepoint, L"#~\"")))
            candidate->values[i] = glyph->native_value;
    }
}

/* Assigns floor to the plain floor glyphs, and to the most frequent unknown
 * glyph if it far outnumbers them. */
static void assign_floor(struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    interpretation_assign(candidate, PLAIN_FLOOR_GLYPHS, TILE_FLOOR);
    const int index = interpretation_find_glyph(candidate, UNSET);
    if (index == NO_GLYPH)
        return;
    const struct glyph_stats *glyph = &stats->glyphs[index];
    const int floor_count = interpretation_count_cells(candidate, TILE_FLOOR) +
                            interpretation_count_cells(candidate, TILE_GEM);
    if (glyph->cell_count > 4 * floor_count + 1 + stats->has_player &&
        (!stats->has_player || glyph->native_value == UNSET ||
         glyph->native_value == TILE_HOLE))
        candidate->values[index] = TILE_FLOOR;
}

/* Assigns the glyphs that the style left UNSET, and appends the result. Native
 * values apply only beside '@', and in the styles that bodyhop maps use. */
static void add_candidate(interpretation_vector *candidates,
                          struct interpretation candidate)
{
    const struct grid_stats *stats = candidate.stats;
    if (candidate.wall_glyph == NO_GLYPH)
        candidate.wall_glyph = interpretation_find_glyph(&candidate, TILE_WALL);
    const wchar_t wall = candidate.wall_glyph == NO_GLYPH
                             ? L'#'
                             : stats->glyphs[candidate.wall_glyph].codepoint;
    if (stats->has_player ||
        (grid_stats_count_cells(stats, L"@") <= MAX_DUPLICATE_PLAYERS &&
         (native_glyphs_cover_grid(stats) ||
          interpretation_count_unknown_glyphs(&candidate) <= 2)))
        interpretation_assign(&candidate, L"@", LEGEND_PLAYER);
    if (stats->has_player)
        interpretation_assign(&candidate, L">", TILE_EXIT);
    if (is_glyph_in(wall, L"01"))
        interpretation_assign(&candidate, L"01", TILE_FLOOR);
    assign_floor(&candidate);
    candidate.floor_glyph = interpretation_find_glyph(&candidate, TILE_FLOOR);
    if (stats->has_player &&
        (stats->has_legend || stats->is_line_maze ||
         (is_glyph_in(wall, SOLID_GLYPHS) &&
          (candidate.floor_glyph == NO_GLYPH ||
           stats->glyphs[candidate.floor_glyph].native_value == TILE_FLOOR))))
        assign_native_values(&candidate);
    VECTOR_PUSH(*candidates) = candidate;
}

static struct interpretation make_block_maze(const struct grid_stats *stats,
                                             int wall_glyph)
{
    const struct glyph_stats *wall = &stats->glyphs[wall_glyph];
    struct interpretation candidate = interpretation_make(
        stats,
        wall->number || is_digit_glyph(wall->codepoint) ? "number grid"
        : wall->codepoint == L'#' && stats->has_player  ? NATIVE_STYLE
                                                        : "block maze",
        CONFIDENCE_UNRATED);
    if (is_glyph_in(wall->codepoint, SOLID_GLYPHS))
        interpretation_assign(&candidate, SOLID_GLYPHS, TILE_WALL);
    if (wall->explicit_value == UNSET)
        candidate.values[wall_glyph] = TILE_WALL;
    candidate.wall_glyph = wall_glyph;
    return candidate;
}

static struct interpretation make_line_maze(const struct grid_stats *stats)
{
    struct interpretation candidate =
        interpretation_make(stats, "line maze", CONFIDENCE_UNRATED);
    for (int i = 0; i < stats->glyph_count; i++)
        if (candidate.values[i] == UNSET &&
            is_line_glyph(stats->glyphs[i].codepoint))
            candidate.values[i] = TILE_WALL;
    if (!grid_stats_count_cells(stats, L"-─━═"))
        interpretation_assign(&candidate, L"_=", TILE_WALL);
    return candidate;
}

/* Returns true if a '#' leads to a door, or through the wall of a room to its
 * floor, like a corridor of Rogue. */
static bool has_corridor(const struct grid_stats *stats)
{
    const struct glyph_stats *corridor = grid_stats_find_glyph(stats, L'#');
    return grid_stats_count_adjacent(stats, grid_stats_find_glyph(stats, L'+'),
                                     L"#", STEP_ORTHOGONAL) ||
           (!stats->has_player && corridor->is_in_runs &&
            grid_stats_count_adjacent(stats, corridor, L".", STEP_ORTHOGONAL) &&
            grid_stats_count_adjacent(stats, corridor, L"-|", STEP_ORTHOGONAL));
}

/* Rooms of dots, with corridors of '#' through solid blanks. */
static void propose_rogue(interpretation_vector *candidates,
                          const struct grid_stats *stats)
{
    if (!has_corridor(stats) || !grid_stats_count_cells(stats, L".") ||
        !grid_stats_count_cells(stats, L"-|─│") ||
        grid_stats_count_cells(stats, L" ") <
            grid_stats_count_cells(stats, L"#"))
        return;
    struct interpretation candidate = make_line_maze(stats);
    candidate.style = "rooms and corridors";
    candidate.confidence = CONFIDENCE_SIGNATURE;
    candidate.has_fixed_endpoints = !stats->is_line_maze;
    interpretation_assign(&candidate, L"#", TILE_FLOOR);
    interpretation_assign(&candidate, L"+", TILE_DOOR);
    interpretation_assign(&candidate, L" ", TILE_WALL);
    add_candidate(candidates, candidate);
}

/* In a tile layer, each number but the empty one is a texture. Tiled has -1 for
 * most cells, and indexes past 9. A raycaster has an outer wall of several
 * textures; other numbers may be passable, unless the floor is blank. */
static void propose_tile_layer(interpretation_vector *candidates,
                               const struct grid_stats *stats)
{
    const struct glyph_stats *empty = &stats->glyphs[BLANK_GLYPH_INDEX];
    int outer_texture_count = 0;
    bool has_large_number = false;
    for (int i = BLANK_GLYPH_INDEX + 1; i < stats->glyph_count; i++) {
        const struct glyph_stats *glyph = &stats->glyphs[i];
        if (!glyph->number && !is_glyph_in(glyph->codepoint, L"0123456789#"))
            return;
        outer_texture_count += glyph->outline_count > 2;
        has_large_number |= glyph->number > 0;
        if (glyph->cell_count > empty->cell_count)
            empty = glyph;
    }
    const struct glyph_stats *zero = grid_stats_find_glyph(stats, L'0');
    const bool is_tiled = empty->number == -1 && has_large_number;
    if (!is_tiled && zero->cell_count)
        empty = zero;
    if (!is_tiled && (empty->outline_count || outer_texture_count < 2))
        return;
    struct interpretation candidate =
        interpretation_make(stats, is_tiled ? "Tiled CSV" : "number grid",
                            is_tiled ? CONFIDENCE_HIGH : CONFIDENCE_UNRATED);
    for (int i = BLANK_GLYPH_INDEX + 1; i < stats->glyph_count; i++) {
        const struct glyph_stats *glyph = &stats->glyphs[i];
        if (candidate.values[i] == UNSET &&
            (is_tiled || glyph == empty || glyph->outline_count ||
             empty->codepoint == L' '))
            candidate.values[i] = glyph == empty ? TILE_FLOOR : TILE_WALL;
    }
    candidate.has_fixed_endpoints = true;
    add_candidate(candidates, candidate);
}

/* The glyphs of a game with a fixed format. */
struct game_glyphs {
    const char *style;
    const wchar_t *floor, *gem, *player, *exit, *zombie;
};

/* Returns the interpretation in which the outline's glyphs are wall. */
static struct interpretation make_game(const struct grid_stats *stats,
                                       struct game_glyphs game)
{
    struct interpretation candidate =
        stats->is_line_maze ? make_line_maze(stats)
                            : make_block_maze(stats, stats->outline_glyph);
    candidate.style = game.style;
    candidate.confidence = CONFIDENCE_SIGNATURE;
    candidate.has_fixed_endpoints = true;
    interpretation_assign(&candidate, game.floor, TILE_FLOOR);
    interpretation_assign(&candidate, game.gem, TILE_GEM);
    interpretation_assign(&candidate, game.player, LEGEND_PLAYER);
    interpretation_assign(&candidate, game.exit, TILE_EXIT);
    interpretation_assign(&candidate, game.zombie,
                          LEGEND_FIRST_SPECIES + ZOMBIE);
    return candidate;
}

/* Dots are also plain floor, so Pac-Man needs three further features. With two,
 * it ties with a maze from P to G. */
static void propose_pac_man(interpretation_vector *candidates,
                            const struct grid_stats *stats)
{
    const wchar_t wall = stats->glyphs[stats->outline_glyph].codepoint;
    const struct glyph_stats *player = grid_stats_find_glyph(stats, L'P');
    const bool has_player = player->cell_count == 1 && !player->outline_count;
    const int dot_count = grid_stats_count_cells(stats, L".·");
    const int blank_count = grid_stats_count_cells(stats, L" ");
    const int pellet_count = grid_stats_count_cells(stats, L"oO●");
    const wchar_t *ghosts = has_player ? L"G1234" : L"";
    const int ghost_count = grid_stats_count_cells(stats, ghosts);
    const bool is_berkeley = wall == L'%' && has_player;
    if ((is_berkeley ? !dot_count && !pellet_count
                     : 2 * dot_count <= blank_count) ||
        pellet_count > dot_count + blank_count || stats->has_player ||
        is_glyph_in(wall, L".oOPG1234") ||
        grid_stats_count_cells(stats, L"SEse>"))
        return;
    struct interpretation candidate = make_game(
        stats, (struct game_glyphs){"Pac-Man layout", L"", L".·oO●",
                                    has_player ? L"P" : L"", L"", ghosts});
    const int feature_count =
        has_player + 2 * is_berkeley + (ghost_count > 1) + (pellet_count > 1) +
        (blank_count && ghost_count) +
        (blank_count ? 3 : 1) * interpretation_is_mirrored(&candidate);
    if (feature_count == 2 && has_player)
        candidate.confidence = CONFIDENCE_HIGH;
    if (feature_count >= 2)
        add_candidate(candidates, candidate);
}

/* Sokoban has one player, as many boxes as goals, and no other glyph. The goals
 * become gems. so_long has one P, an E and collectibles C. */
static void propose_puzzles(interpretation_vector *candidates,
                            const struct grid_stats *stats)
{
    static const struct {
        const wchar_t *boxes, *goals;
        int min_box_count;
        struct game_glyphs game;
    } sokobans[] = {
        {L"$", L".+", 1, {"Sokoban level", L" $-_", L".*", L"@+", L"", L""}},
        {L"$", L"Oo", 1, {"Sokoban level", L" $.", L"Oo", L"@P", L"", L""}},
        {L"X", L"O", 2, {"Sokoban level", L" X", L"O", L"P", L"", L""}}};
    static const struct game_glyphs so_long = {"so_long map", L"0", L"C",
                                               L"P",          L"E", L""};
    const wchar_t wall = stats->glyphs[stats->outline_glyph].codepoint;
    for (int i = 0; wall == L'#' && i < COUNT_OF(sokobans); i++) {
        const int box_count = grid_stats_count_cells(stats, sokobans[i].boxes);
        const struct interpretation candidate =
            make_game(stats, sokobans[i].game);
        if (box_count >= sokobans[i].min_box_count &&
            box_count == grid_stats_count_cells(stats, sokobans[i].goals) &&
            interpretation_count_cells(&candidate, LEGEND_PLAYER) == 1 &&
            !interpretation_count_cells(&candidate, UNSET))
            add_candidate(candidates, candidate);
    }
    if (wall == L'1' && grid_stats_count_cells(stats, L"P") == 1 &&
        grid_stats_count_cells(stats, L"E") &&
        grid_stats_count_cells(stats, L"C"))
        add_candidate(candidates, make_game(stats, so_long));
}

static bool is_wall_candidate(const struct grid_stats *stats, int index)
{
    const struct glyph_stats *glyph = &stats->glyphs[index];
    int rank = 0;
    for (int i = 0; i < stats->glyph_count; i++)
        rank += stats->glyphs[i].cell_count > glyph->cell_count ||
                (stats->glyphs[i].cell_count == glyph->cell_count && i < index);
    if (glyph->explicit_value != UNSET || !glyph->cell_count ||
        is_glyph_in(glyph->codepoint, PLAIN_FLOOR_GLYPHS))
        return false;
    if (is_glyph_in(glyph->codepoint, SOLID_GLYPHS))
        return glyph->cell_count > 1 || rank <= 2;
    if (stats->glyphs[stats->outline_glyph].explicit_value == TILE_WALL ||
        (glyph->codepoint == L'@' &&
         glyph->cell_count <= MAX_DUPLICATE_PLAYERS))
        return false;
    if (stats->has_player && glyph->native_value != UNSET)
        return index == stats->outline_glyph && glyph->codepoint != L'@';
    return glyph->is_terrain
               ? rank < MAX_WALL_CANDIDATES || index == stats->outline_glyph
               : rank < 2 && !stats->has_player &&
                     (glyph->cell_count > 1 || glyph->codepoint == L'1');
}

/* Proposes no walls but those of the legend. If no glyph can be wall, dots
 * among many blanks are. */
static void propose_open_field(interpretation_vector *candidates,
                               const struct grid_stats *stats)
{
    const struct glyph_stats *dot = grid_stats_find_glyph(stats, L'.');
    const bool has_only_dots = !candidates->count && dot->cell_count;
    struct interpretation candidate = interpretation_make(
        stats, stats->has_player ? NATIVE_STYLE : "open field",
        stats->has_player || has_only_dots ? CONFIDENCE_MEDIUM
                                           : CONFIDENCE_NONE);
    const int wall = interpretation_find_glyph(&candidate, TILE_WALL);
    if (wall != NO_GLYPH) {
        candidate = make_block_maze(stats, wall);
        candidate.confidence = CONFIDENCE_LEGEND;
    } else if (has_only_dots && dot->explicit_value == UNSET &&
               4 * stats->glyphs[BLANK_GLYPH_INDEX].cell_count >
                   dot->cell_count) {
        add_candidate(candidates,
                      make_block_maze(stats, (int)(dot - stats->glyphs)));
    }
    add_candidate(candidates, candidate);
}

interpretation_vector styles_propose_all(const struct grid_stats *stats)
{
    interpretation_vector candidates = {};
    if (native_glyphs_match(stats)) {
        add_candidate(&candidates, native_glyphs_interpret(stats));
        return candidates;
    }
    if (stats->is_line_maze) {
        struct interpretation lines = make_line_maze(stats);
        if (!stats->has_player)
            interpretation_assign(&lines, L"+", TILE_WALL);
        add_candidate(&candidates, lines);
    }
    propose_rogue(&candidates, stats);
    propose_tile_layer(&candidates, stats);
    propose_pac_man(&candidates, stats);
    propose_puzzles(&candidates, stats);
    if (stats->is_line_maze)
        return candidates;
    for (int i = 0; i < stats->glyph_count; i++)
        if (is_wall_candidate(stats, i))
            add_candidate(&candidates, make_block_maze(stats, i));
    propose_open_field(&candidates, stats);
    return candidates;
}
