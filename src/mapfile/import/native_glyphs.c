#include "mapfile/import/native_glyphs.h"

#include "mapfile/import/glyph_classes.h"

/* The native glyphs that other games rarely share. */
#define DISTINCTIVE_GLYPHS L"\"~*&+'_:=^%" SPECIES_LETTERS

/* A foreign map is unlikely to have this many of them by chance. */
constexpr int MIN_DISTINCTIVE_GLYPHS = 3;

bool native_glyphs_cover_grid(const struct grid_stats *stats)
{
    for (int i = 0; i < stats->glyph_count; i++) {
        const struct glyph_stats *glyph = &stats->glyphs[i];
        if (glyph->cell_count && glyph->explicit_value == UNSET &&
            glyph->native_value == UNSET)
            return false;
    }
    return true;
}

static int count_distinctive_glyphs(const struct grid_stats *stats)
{
    int count = 0;
    for (int i = 0; i < stats->glyph_count; i++)
        count += is_glyph_in(stats->glyphs[i].codepoint, DISTINCTIVE_GLYPHS);
    return count;
}

/* Returns true if glyph may be a start mark or terrain of a foreign map. */
static bool may_be_foreign(const struct grid_stats *stats,
                           const struct glyph_stats *glyph)
{
    return glyph->cell_count == 1
               ? is_glyph_in(glyph->codepoint, L"@^*+RM")
               : !is_glyph_in(glyph->codepoint, L" .#>\"~") &&
                     (glyph->is_terrain ||
                      !grid_stats_count_cells(stats, L"#"));
}

/* Returns true if a grid of native glyphs with no '@' was drawn for bodyhop. It
 * needs a native outline and floor, and then a variety of native glyphs,
 * creatures, options that place the player, or no glyph that may be foreign. */
static bool is_native_without_player(const struct grid_stats *stats)
{
    const wchar_t edge = stats->glyphs[stats->outline_glyph].codepoint;
    const int distinctive_count = count_distinctive_glyphs(stats);
    if (distinctive_count > MIN_DISTINCTIVE_GLYPHS &&
        grid_stats_count_cells(stats, L"#."))
        return true;
    if (!distinctive_count || !is_glyph_in(edge, L"#.\"~" SPECIES_LETTERS) ||
        grid_stats_count_cells(stats, L"_+%:=^'&@>") >
            grid_stats_count_cells(stats, L" .\"~" SPECIES_LETTERS))
        return false;
    /* A letter is the wall if it encloses much floor and there is no '#'. */
    if (is_glyph_in(edge, L"" SPECIES_LETTERS))
        return grid_stats_count_cells(stats, L"#") ||
               4 * grid_stats_count_cells(stats, L"" SPECIES_LETTERS) >
                   3 * stats->cell_count;
    if (distinctive_count == MIN_DISTINCTIVE_GLYPHS || stats->has_legend ||
        point_is_valid(stats->settings->start) ||
        !stats->settings->player_count ||
        grid_stats_count_cells(stats, L"hrbf") ||
        grid_stats_count_cells(stats, L"RZM") >
            !grid_stats_count_cells(stats, L"\"~&"))
        return true;
    for (int i = 0; i < stats->glyph_count; i++)
        if (may_be_foreign(stats, &stats->glyphs[i]))
            return false;
    return true;
}

/* Returns true if the grid resembles the output of --print: a player, an
 * outline of '#', no blanks, and a variety of native glyphs, including those of
 * world files. With a greater variety, it may have a few others. */
static bool is_printed_world(const struct grid_stats *stats)
{
    int min_count = MIN_DISTINCTIVE_GLYPHS;
    for (int i = BLANK_GLYPH_INDEX + 1; i < stats->glyph_count; i++)
        if (stats->glyphs[i].explicit_value == UNSET &&
            legend_get_native_value(stats->rules, stats->glyphs[i].codepoint) ==
                UNSET)
            min_count += MIN_DISTINCTIVE_GLYPHS;
    return stats->has_player &&
           stats->glyphs[stats->outline_glyph].codepoint == L'#' &&
           !stats->glyphs[BLANK_GLYPH_INDEX].cell_count &&
           count_distinctive_glyphs(stats) >= min_count;
}

struct interpretation native_glyphs_interpret(const struct grid_stats *stats)
{
    struct interpretation candidate =
        interpretation_make(stats, NATIVE_STYLE,
                            stats->has_player && native_glyphs_cover_grid(stats)
                                ? CONFIDENCE_CERTAIN
                                : CONFIDENCE_SIGNATURE);
    interpretation_assign(&candidate, L" ", TILE_FLOOR);
    for (int i = 0; i < stats->glyph_count; i++)
        if (candidate.values[i] == UNSET)
            candidate.values[i] = legend_get_native_value(
                stats->rules, stats->glyphs[i].codepoint);
    return candidate;
}

bool native_glyphs_match(const struct grid_stats *stats)
{
    return native_glyphs_cover_grid(stats)
               ? stats->has_player || is_native_without_player(stats)
               : is_printed_world(stats);
}
