#include "mapfile/import/endpoints.h"

#include "base/alloc.h"
#include "mapfile/import/gaps.h"
#include "mapfile/import/glyph_classes.h"

/* value is LEGEND_PLAYER or TILE_EXIT. Does nothing for NO_GLYPH. */
static void assign_mark(struct interpretation *candidate, int index, int value)
{
    if (index == NO_GLYPH)
        return;
    candidate->values[index] = value;
    *(value == LEGEND_PLAYER ? &candidate->start : &candidate->exit) =
        candidate->stats->glyphs[index].positions[0];
}

/* Returns true if only blanks and an arrow's shaft lie between position and the
 * edge of the grid in the direction of heading. */
static bool is_at_edge(const struct interpretation *candidate,
                       struct point position, int heading)
{
    const struct grid_stats *stats = candidate->stats;
    while (grid_contains(stats->grid, position = point_step(position, heading)))
        if (interpretation_is_wall(candidate, position) ||
            !is_glyph_in(grid_stats_get_glyph(stats, position)->codepoint,
                         L" -=|"))
            return false;
    return true;
}

/* An arrow that points into the maze is the start; one that points out of it is
 * the exit. The glyph at index remains UNSET unless each of its cells is one.
 */
static void assign_arrow(struct interpretation *candidate, int index,
                         int heading)
{
    const struct grid_stats *stats = candidate->stats;
    struct interpretation trial = *candidate;
    for (int i = 0; i < stats->glyphs[index].position_count; i++) {
        const struct point position = stats->glyphs[index].positions[i];
        const bool is_exit = is_at_edge(candidate, position, heading);
        struct point *endpoint = is_exit ? &trial.exit : &trial.start;
        if (point_is_valid(*endpoint) ||
            !(is_exit ||
              is_at_edge(candidate, position, heading_reverse(heading))))
            return;
        *endpoint = position;
    }
    *candidate = trial;
    candidate->values[index] = TILE_FLOOR;
}

static void assign_arrows(struct interpretation *candidate)
{
    static const wchar_t *const arrows[] = {L">→⇒⇨➡►▶➔➜⮕", L"^↑⇑⇧⬆▲",
                                            L"<←⇐⇦⬅◄◀", L"vV↓⇓⇩⬇▼"};
    for (int i = 0; i < candidate->stats->glyph_count; i++)
        for (int j = 0; j < COUNT_OF(arrows); j++)
            if (candidate->values[i] == UNSET &&
                is_glyph_in(candidate->stats->glyphs[i].codepoint, arrows[j]))
                assign_arrow(candidate, i, 2 * j);
}

/* Returns the positive number that glyph denotes, or else 0 or less. */
static int64_t get_number(const struct glyph_stats *glyph)
{
    return is_digit_glyph(glyph->codepoint) ? glyph->codepoint - L'0'
                                            : glyph->number;
}

/* Returns true if the positions suggest that `exit` is the start: it comes
 * first in the outer wall, or is nearer to the top left by min_distance percent
 * of the width and height together. */
static bool is_reversed(const struct grid_stats *stats,
                        const struct glyph_stats *start,
                        const struct glyph_stats *exit, int min_distance)
{
    const struct point from = start->positions[0];
    const struct point to = exit->positions[0];
    const bool are_openings = start->outline_count && exit->outline_count;
    if (are_openings && gaps_is_near_side(from) != gaps_is_near_side(to))
        return gaps_is_near_side(to);
    const int distance = 100 * (from.x - to.x) / stats->grid->width +
                         100 * (from.y - to.y) / stats->grid->height;
    return start->outline_count >= exit->outline_count &&
           distance > (are_openings && from.y == to.y ? 0 : min_distance);
}

/* Returns true if the glyphs are a conventional start and exit. Some letters
 * also abbreviate the opposite, such as S and E in the Romance languages, so
 * their positions must agree. Beside P, G is a ghost in a symmetric maze. */
static bool is_lettered_pair(const struct interpretation *candidate,
                             const struct glyph_stats *start,
                             const struct glyph_stats *exit)
{
    static const struct {
        const wchar_t *starts, *exits;
        int min_reversed_distance; /* 0 if the positions are irrelevant */
    } pairs[] = {{L"s", L"e", 1},
                 {L"Ss", L"Ee", 60},
                 {L"Dd", L"AaFf", 1},
                 {L"Xx", L"Yy", 1},
                 {L"Ss" START_EMOJI, EXIT_MARKS L"Zz*$", 0},
                 {L"Pp", L"EeGgTtXx>$", 0},
                 {L"@", L"EX$", 0},
                 {L"Aa", L"BbEeFfGgTtZz", 0},
                 {L"Bb", L"Ee", 0},
                 {L"Ee", L"Xx", 0},
                 {L"Ii", L"EeFfOoXx", 0},
                 {L"MmRr", L"CcEeGgQqXx", 0}};
    if (is_glyph_in(start->codepoint, L"Pp") &&
        is_glyph_in(exit->codepoint, L"Gg") &&
        interpretation_is_mirrored(candidate))
        return false;
    for (int i = 0; i < COUNT_OF(pairs); i++)
        if (is_glyph_in(start->codepoint, pairs[i].starts) &&
            is_glyph_in(exit->codepoint, pairs[i].exits))
            return !pairs[i].min_reversed_distance ||
                   candidate->stats->has_legend ||
                   !is_reversed(candidate->stats, start, exit,
                                pairs[i].min_reversed_distance);
    return false;
}

/* Returns true if two other marks are a start and an exit: ascending numbers
 * whose positions agree, or two openings of the outer wall. */
static bool is_positional_pair(const struct interpretation *candidate,
                               const struct glyph_stats *start,
                               const struct glyph_stats *exit)
{
    constexpr int MIN_REVERSED_DISTANCE = 20;
    if (is_reversed(candidate->stats, start, exit, MIN_REVERSED_DISTANCE))
        return false;
    if (get_number(start) > 0 && get_number(exit) > 0)
        return get_number(exit) > get_number(start);
    return start->outline_count && exit->outline_count &&
           interpretation_is_enclosed(candidate) &&
           !is_glyph_in(start->codepoint, EXIT_MARKS) &&
           !is_glyph_in(exit->codepoint, START_MARKS L"ABIMRabimr");
}

/* Returns true if the glyph at index is unknown, and has one cell or, for
 * TILE_EXIT, one compact goal area. Beside '@', that is a pack of monsters. */
static bool is_mark(const struct interpretation *candidate, int index,
                    int value)
{
    const struct grid_stats *stats = candidate->stats;
    const struct glyph_stats *glyph = &stats->glyphs[index];
    const int pitch = stats->is_line_maze ? 4 : 1; /* between adjacent cells */
    if (candidate->values[index] != UNSET || glyph->cell_count <= 1)
        return candidate->values[index] == UNSET && glyph->cell_count;
    for (int i = 0; i < glyph->position_count; i++)
        if (chebyshev_distance(glyph->positions[0], glyph->positions[i]) >
            pitch * (glyph->cell_count / 2))
            return false;
    return value == TILE_EXIT && !stats->has_player &&
           is_glyph_in(glyph->codepoint, L"EGFeg>") &&
           glyph->position_count == glyph->cell_count;
}

/* Returns true if the glyph at index has value, or is a mark that could. */
static bool can_be_endpoint(const struct interpretation *candidate, int index,
                            int value)
{
    return point_is_valid(value == TILE_EXIT ? candidate->exit
                                             : candidate->start)
               ? candidate->values[index] == value &&
                     candidate->stats->glyphs[index].cell_count
               : is_mark(candidate, index, value);
}

/* Assigns the start and the exit if exactly one pair of marks can be them.
 * Beside '@', a mark among other unknown glyphs is a monster. */
static void assign_pair(struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    const bool has_two_marks =
        !stats->has_player && interpretation_count_cells(candidate, UNSET) == 2;
    struct interpretation result = *candidate;
    int count = 0;
    for (int i = 0; i < stats->glyph_count; i++)
        for (int j = 0; j < stats->glyph_count &&
                        can_be_endpoint(candidate, i, LEGEND_PLAYER);
             j++) {
            const struct glyph_stats *start = &stats->glyphs[i];
            const struct glyph_stats *exit = &stats->glyphs[j];
            if (i == j || !can_be_endpoint(candidate, j, TILE_EXIT))
                continue;
            const bool is_lettered = is_lettered_pair(candidate, start, exit);
            if (!is_lettered &&
                !(has_two_marks && is_positional_pair(candidate, start, exit)))
                continue;
            assign_mark(&result, i, LEGEND_PLAYER);
            assign_mark(&result, j, TILE_EXIT);
            result.has_lettered_endpoints = is_lettered;
            count++;
        }
    if (count == 1 &&
        (!stats->has_player || (!interpretation_count_cells(&result, UNSET) &&
                                interpretation_has_native_walls(candidate))))
        *candidate = result;
}

/* Assigns a mark that has no partner. A lone E may be the entrance, unless it
 * is in the bottom or right wall. A legend makes the last mark an endpoint. */
static void assign_lone_mark(struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    const bool has_start = point_is_valid(candidate->start);
    const bool has_exit = point_is_valid(candidate->exit);
    const bool is_last = interpretation_count_unknown_glyphs(candidate) == 1;
    for (int i = 0; i < stats->glyph_count && !stats->has_player; i++) {
        const struct glyph_stats *glyph = &stats->glyphs[i];
        const bool is_far_opening =
            glyph->outline_count && !gaps_is_near_side(glyph->positions[0]);
        if (!is_mark(candidate, i, TILE_EXIT))
            continue;
        if (is_last && stats->has_legend && has_start != has_exit &&
            glyph->cell_count == 1)
            assign_mark(candidate, i, has_start ? TILE_EXIT : LEGEND_PLAYER);
        else if (is_last && !has_start && !has_exit &&
                 is_glyph_in(glyph->codepoint, is_far_opening
                                                   ? L"Ee" LONE_EXIT_MARKS
                                                   : LONE_EXIT_MARKS))
            assign_mark(candidate, i, TILE_EXIT);
        else if (!has_start && is_glyph_in(glyph->codepoint, START_MARKS) &&
                 grid_stats_count_cells(stats, START_MARKS) == 1 &&
                 (grid_stats_count_cells(stats, L"Ee") != 1 ||
                  interpretation_count_cells(candidate, UNSET) > 2))
            assign_mark(candidate, i, LEGEND_PLAYER);
    }
}

void endpoints_detect(struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    assign_mark(candidate, interpretation_find_glyph(candidate, LEGEND_PLAYER),
                LEGEND_PLAYER);
    assign_mark(candidate, interpretation_find_glyph(candidate, TILE_EXIT),
                TILE_EXIT);
    if (candidate->has_fixed_endpoints)
        return;
    if (!stats->has_player)
        assign_arrows(candidate);
    if (!point_is_valid(candidate->start) || !point_is_valid(candidate->exit)) {
        assign_pair(candidate);
        assign_lone_mark(candidate);
    }
    if (!stats->has_player &&
        (stats->has_legend || !interpretation_count_cells(candidate, UNSET)) &&
        !interpretation_count_cells(candidate, TILE_GEM))
        gaps_assign_endpoints(candidate);
}
