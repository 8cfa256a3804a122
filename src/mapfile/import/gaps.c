#include "mapfile/import/gaps.h"

constexpr int MAX_GAPS = 2;
constexpr int MAX_GAP_WIDTH = 8;

struct gap_list {
    int count; /* of the openings that lead inside */
    struct point centers[MAX_GAPS];

    bool has_unusable_gap;
};

/* Indexes run clockwise from the top left, and wrap around. A row that extends
 * beyond the east wall has its own last cell. */
static struct point get_perimeter_point(const struct grid_stats *stats,
                                        int index)
{
    const int right = stats->right_edge;
    const int bottom = stats->grid->height - 1;
    index %= 2 * (right + bottom);
    if (index < right)
        return point_make(index, 0);
    if (index >= 2 * right + bottom)
        return point_make(0, 2 * (right + bottom) - index);
    if (index >= right + bottom)
        return point_make(2 * right + bottom - index, bottom);
    struct point position = point_make(stats->grid->width - 1, index - right);
    while (position.x > right &&
           grid_get_kind(stats->grid, position) == BLANK_GLYPH_INDEX)
        position.x--;
    return position;
}

/* Adds the opening from perimeter index `first` up to `end`, unless it contains
 * an endpoint. */
static void add_opening(struct gap_list *gaps,
                        const struct interpretation *candidate, int first,
                        int end)
{
    const struct grid_stats *stats = candidate->stats;
    bool leads_inside = false;

    for (int i = first; i < end; i++) {
        const struct point edge = get_perimeter_point(stats, i);
        const int dx = (edge.x == 0) - (edge.x >= stats->right_edge);
        const int dy = (edge.y == 0) - (edge.y == stats->grid->height - 1);
        const struct point inner = point_make(edge.x + dx, edge.y + dy);
        if (point_is_equal(edge, candidate->start) ||
            point_is_equal(edge, candidate->exit))
            return;

        leads_inside |= !(dx && dy) && interpretation_is_open(candidate, inner);
    }

    if (!leads_inside)
        return;
    const struct point center =
        get_perimeter_point(stats, (first + end - 1) / 2);
    gaps->has_unusable_gap |=
        end - first > MAX_GAP_WIDTH ||
        interpretation_resolve_value(
            candidate, grid_get_kind(stats->grid, center)) != TILE_FLOOR;
    gaps->centers[gaps->count++ % MAX_GAPS] = center;
}

/* Returns no gaps if over a third of the perimeter is open. */
static struct gap_list find_gaps(const struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    const int bottom = stats->grid->height - 1;
    const int length =
        stats->right_edge && bottom ? 2 * (stats->right_edge + bottom) : 0;
    struct gap_list gaps = {};
    int first = 0;
    int open_count = 0;
    while (first < length && !interpretation_is_wall(
                                 candidate, get_perimeter_point(stats, first)))
        first++;
    for (int i = first, end; first < length && i < first + length;
         i = end + 1) {
        for (end = i; !interpretation_is_wall(candidate,
                                              get_perimeter_point(stats, end));)
            end++;
        open_count += end - i;
        if (end > i)
            add_opening(&gaps, candidate, i, end);
    }
    return 3 * open_count > length ? (struct gap_list){} : gaps;
}

/* Returns true if a large interior has few walls, as in a game of Snake. */
static bool is_arena(const struct interpretation *candidate)
{
    constexpr int MIN_CELL_COUNT = 150;
    const struct grid_stats *stats = candidate->stats;
    const int interior_count = stats->cell_count - stats->outline_length;
    return interior_count >= MIN_CELL_COUNT &&
           5 * (interpretation_count_cells(candidate, TILE_WALL) -
                stats->outline_length) <
               interior_count;
}

void gaps_assign_endpoints(struct interpretation *candidate)
{
    const struct gap_list gaps = find_gaps(candidate);
    const int missing_count =
        !point_is_valid(candidate->start) + !point_is_valid(candidate->exit);
    const struct point first = gaps.centers[0];
    const struct point last = gaps.centers[gaps.count == MAX_GAPS];
    candidate->unused_gap_count = missing_count ? gaps.count : 0;
    /* Opposite gaps of a symmetric maze are a tunnel. */
    if (!gaps.count || gaps.count > MAX_GAPS || !missing_count ||
        !interpretation_is_enclosed(candidate) ||
        (missing_count == MAX_GAPS && is_arena(candidate)) ||
        (first.x != last.x && first.y == last.y &&
         interpretation_is_mirrored(candidate)))
        return;
    candidate->is_gap_ambiguous =
        gaps.has_unusable_gap || gaps.count != missing_count;
    if (candidate->is_gap_ambiguous)
        return;
    const bool is_reversed =
        gaps_is_near_side(first) != gaps_is_near_side(last)
            ? gaps_is_near_side(last)
            : grid_get_cell(candidate->stats->grid, first) >
                  grid_get_cell(candidate->stats->grid, last);
    if (!point_is_valid(candidate->start))
        candidate->start = is_reversed ? last : first;
    if (!point_is_valid(candidate->exit))
        candidate->exit = is_reversed ? first : last;
    candidate->unused_gap_count = 0;
}
