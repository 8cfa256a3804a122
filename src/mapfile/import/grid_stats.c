#include "mapfile/import/grid_stats.h"

#include "mapfile/import/glyph_classes.h"

/* Returns the x of the last non-blank cell, or -1. */
static int add_row(struct grid_stats *stats, int y)
{
    const struct grid *grid = stats->grid;
    const uint8_t *row = &grid->cells[grid_get_cell(grid, point_make(0, y))];
    int left = 0;
    int right = grid->width - 1;
    while (left <= right && row[left] == BLANK_GLYPH_INDEX)
        left++;
    while (left <= right && row[right] == BLANK_GLYPH_INDEX)
        right--;
    if (left <= right)
        stats->glyphs[BLANK_GLYPH_INDEX].cell_count -=
            grid->width - (right - left + 1);
    stats->is_ragged |= left > 0 || right < grid->width - 1;
    const bool is_edge_row = y == 0 || y == grid->height - 1;
    for (int x = left; x <= right;
         x += is_edge_row || x == right ? 1 : right - left) {
        stats->glyphs[row[x]].outline_count += row[x] != BLANK_GLYPH_INDEX;
        stats->outline_length += row[x] != BLANK_GLYPH_INDEX;
    }
    for (int x = left; x <= right; x++) {
        struct glyph_stats *glyph = &stats->glyphs[row[x]];
        if (glyph->position_count < MAX_SAMPLED_POSITIONS)
            glyph->positions[glyph->position_count++] = point_make(x, y);
    }
    return left <= right ? right : -1;
}

/* Adds every row, and sets right_edge. A few rows may be shifted beyond it. */
static void add_rows(struct grid_stats *stats)
{
    constexpr int MAX_SHIFT = 2;
    const int last_x = stats->grid->width - 1;
    int row_counts[MAX_SHIFT + 1] = {};
    stats->right_edge = last_x;
    for (int y = 0; y < stats->grid->height; y++) {
        const int shift = last_x - add_row(stats, y);
        if (shift >= 0 && shift <= MAX_SHIFT && shift <= last_x &&
            3 * ++row_counts[shift] > 2 * stats->grid->height)
            stats->right_edge = last_x - shift;
    }
}

static bool is_line_maze(const struct grid_stats *stats)
{
    int line_count = 0;
    int post_count = 0;
    bool has_vertical_line = false;
    for (int i = 0; i < stats->glyph_count; i++) {
        const wchar_t codepoint = stats->glyphs[i].codepoint;
        if (is_line_glyph(codepoint))
            line_count += stats->glyphs[i].outline_count;
        if (is_glyph_in(codepoint, L"+o_="))
            post_count += stats->glyphs[i].outline_count;
        has_vertical_line |= is_line_glyph(codepoint) && codepoint != L'-';
    }
    return has_vertical_line &&
           2 * (line_count + post_count) > stats->outline_length &&
           8 * line_count >= post_count;
}

static void classify_glyph(struct grid_stats *stats, int index)
{
    constexpr int MAX_ITEM_PERCENT = 8;
    struct glyph_stats *glyph = &stats->glyphs[index];
    /* Roguelikes have packs of monsters. */
    const int max_item_count = stats->has_player                      ? 15
                               : is_lowercase_glyph(glyph->codepoint) ? 6
                                                                      : 4;
    const int adjacent_count = grid_stats_count_adjacent(
        stats, glyph, (const wchar_t[]){glyph->codepoint, 0}, STEP_ORTHOGONAL);
    glyph->is_in_runs = 2 * adjacent_count > glyph->position_count;
    glyph->is_terrain =
        glyph->outline_count > 2 ||
        (glyph->is_in_runs && is_glyph_in(glyph->codepoint, L"_=")) ||
        (glyph->cell_count > max_item_count &&
         (glyph->is_in_runs ||
          100 * glyph->cell_count > MAX_ITEM_PERCENT * stats->cell_count));
}

void grid_stats_init(struct grid_stats *stats, const struct glyph_grid *glyphs,
                     const struct settings *settings)
{
    *stats = (struct grid_stats){.grid = &glyphs->grid,
                                 .rules = glyphs->rules,
                                 .settings = settings,
                                 .cell_count =
                                     glyphs->grid.width * glyphs->grid.height,
                                 .has_legend = settings->legend_count > 0,
                                 .glyph_count = glyphs->glyph_count};
    for (int i = 0; i < glyphs->glyph_count; i++) {
        const struct glyph *glyph = &glyphs->glyphs[i];
        stats->glyphs[i] = (struct glyph_stats){
            .codepoint = glyph->codepoint,
            .number = glyph->number,
            .explicit_value = glyph->is_explicit ? glyph->legend_value : UNSET,
            .native_value =
                i == BLANK_GLYPH_INDEX
                    ? TILE_FLOOR
                    : legend_get_bare_value(glyphs->rules, glyph->codepoint),
            .cell_count = glyph->cell_count};
        if (glyph->codepoint == PLAYER_GLYPH &&
            (!glyph->is_explicit || glyph->legend_value == LEGEND_PLAYER))
            stats->has_player = glyph->cell_count == 1 ||
                                glyph->cell_count <= settings->player_count;
    }
    add_rows(stats);
    for (int i = 0; i < stats->glyph_count; i++) {
        classify_glyph(stats, i);
        if (stats->glyphs[i].outline_count >
            stats->glyphs[stats->outline_glyph].outline_count)
            stats->outline_glyph = i;
    }
    stats->is_line_maze = is_line_maze(stats);
}

const struct glyph_stats *grid_stats_find_glyph(const struct grid_stats *stats,
                                                wchar_t codepoint)
{
    static const struct glyph_stats absent_glyph;
    for (int i = 0; i < stats->glyph_count; i++)
        if (stats->glyphs[i].codepoint == codepoint)
            return &stats->glyphs[i];
    return &absent_glyph;
}

int grid_stats_count_cells(const struct grid_stats *stats,
                           const wchar_t *codepoints)
{
    int count = 0;
    for (int i = 0; i < stats->glyph_count; i++)
        if (is_glyph_in(stats->glyphs[i].codepoint, codepoints))
            count += stats->glyphs[i].cell_count;
    return count;
}

int grid_stats_count_adjacent(const struct grid_stats *stats,
                              const struct glyph_stats *glyph,
                              const wchar_t *codepoints, enum heading_step step)
{
    int count = 0;
    for (int i = 0; i < glyph->position_count; i++) {
        bool is_adjacent = false;
        for (int heading = 0; heading < HEADING_COUNT; heading += (int)step) {
            const struct point neighbor =
                point_step(glyph->positions[i], heading);
            is_adjacent |= is_glyph_in(
                grid_stats_get_glyph(stats, neighbor)->codepoint, codepoints);
        }
        count += is_adjacent;
    }
    return count;
}
