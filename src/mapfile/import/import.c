#include "mapfile/import/import.h"

#include "base/text.h"
#include "level/free_cells.h"
#include "mapfile/import/formats.h"
#include "mapfile/import/glyph_classes.h"
#include "mapfile/import/grid_parser.h"
#include "mapfile/import/messages.h"
#include "mapfile/import/native_glyphs.h"
#include "mapfile/import/remarks.h"
#include "mapfile/import/reshape.h"
#include "mapfile/native/attribute_text.h"

static bool parse_only_block(struct level_builder *builder,
                             struct grid_block *result)
{
    const struct line_reader *lines = &builder->line_reader;
    const grid_block_vector blocks = blocks_find_grids(*lines);
    const struct grid_block *block = blocks.items;
    bool ok = false;
    if (!blocks.count)
        error_set_at(lines, (struct source_location){lines->line_number + 1, 1},
                     "no grid detected: every line is text, markup or a record "
                     "of fields; expected rows with one character or integer "
                     "for each cell");
    else if (blocks.count > 1)
        error_set_at(lines, (struct source_location){block[1].first_line, 1},
                     "second grid in the map at line %d; expected each map to "
                     "start on a new line, and at most %d per file",
                     block->first_line, MAX_GRID_BLOCKS);
    else if (block->detached_line)
        error_set_at(
            lines, (struct source_location){block->detached_line, 1},
            "row of width %d matches the grid at line %d but is not contiguous "
            "with it; remove the row, or the lines in between",
            block->width, block->first_line);
    else if (blocks_is_coordinate_list(block))
        error_set_at(
            lines, (struct source_location){block->first_line, 1},
            "unsupported format: cell or edge list of %d rows and %d columns; "
            "expected one line per map row, with '#' for wall",
            block->row_count, block->width);
    else
        ok = grid_parser_parse_block(builder, block);
    if (ok)
        *result = *block;
    free(blocks.items);
    return ok;
}

/* Reshapes the grid so that each glyph is one cell, and initializes stats.
 * Returns true if rows were added. */
static bool normalize_grid(struct level_builder *builder,
                           struct grid_stats *stats, bool is_drawing)
{
    struct glyph_grid *glyphs = &builder->glyph_grid;
    grid_stats_init(stats, glyphs, &builder->settings);
    if (stats->has_player && native_glyphs_cover_grid(stats))
        return false;
    if (is_drawing) {
        const int width = glyphs->grid.width;
        /* A row that extends beyond the others may be shifted. */
        if (stats->right_edge == width - 1)
            reshape_remove_spacing(glyphs);
        reshape_merge_blank_pairs(glyphs);
        if (glyphs->grid.width != width) {
            grid_stats_init(stats, glyphs, &builder->settings);
            stats->is_respaced = true;
        }
    } else {
        stats->is_respaced = true;
    }
    if (!stats->is_line_maze) {
        /* The corners of separate rooms are posts too. */
        if (!stats->has_player &&
            grid_stats_count_cells(stats, L"-") >
                grid_stats_count_cells(stats, L"+") &&
            grid_stats_count_cells(stats, L"|") &&
            grid_stats_count_cells(stats, L"+")) {
            reshape_separate_posts(glyphs, L'+');
            grid_stats_init(stats, glyphs, &builder->settings);
        }
        return false;
    }
    const bool is_expanded = reshape_expand_rows(glyphs);
    reshape_add_missing_posts(glyphs);
    const wchar_t corner = glyph_grid_get_glyph(glyphs, 0, 0)->codepoint;
    reshape_separate_posts(glyphs, L'+');
    if (is_glyph_in(corner, L"o.:*O0x"))
        reshape_separate_posts(glyphs, corner);
    grid_stats_init(stats, glyphs, &builder->settings);
    return is_expanded;
}

static bool build_level(struct level_builder *builder,
                        const struct interpretation *candidate)
{
    struct settings *settings = &builder->settings;
    builder->report->style = candidate->style;
    for (int i = 0; i < builder->glyph_grid.glyph_count; i++)
        builder->glyph_grid.glyphs[i].legend_value = candidate->values[i];
    if (!point_is_valid(settings->start) &&
        !interpretation_count_cells(candidate, LEGEND_PLAYER))
        settings->start = candidate->start;
    if (!point_is_valid(settings->exit) &&
        !interpretation_count_cells(candidate, TILE_EXIT))
        settings->exit = candidate->exit;
    if (!builder_check_glyph_grid(builder))
        return false;
    builder_init_level(builder, builder_create_terrain(builder));
    return builder_add_grid_actors(builder);
}

static bool parse_header_size(const struct line_reader *lines,
                              struct line_slice line, int64_t *size)
{
    char digits[24];
    char text[40];
    const struct line_slice trimmed = line_trim(line);
    snprintf(text, sizeof text, "%.*s", (int)trimmed.size, trimmed.text);
    return (sscanf(text, "%*s %23s", digits) == 1 &&
            parse_int64(digits, 1, WORLD_MAX_SIDE, size)) ||
           error_set_at(lines, line_get_location(line, 0),
                        "invalid size '%s': expected a positive integer within "
                        "the limit of %dx%d cells",
                        text, WORLD_MAX_SIDE, WORLD_MAX_SIDE);
}

static bool import_moving_ai_map(struct level_builder *builder,
                                 struct grid_stats *stats,
                                 const struct moving_ai_header *header)
{
    struct glyph_grid *glyphs = &builder->glyph_grid;
    const struct grid_block block = blocks_make_verbatim(header->rows);
    int64_t width = 0;
    int64_t height = 0;
    if (!parse_header_size(&header->rows, header->width, &width) ||
        !parse_header_size(&header->rows, header->height, &height) ||
        (block.row_count && !grid_parser_parse_block(builder, &block)))
        return false;
    if (glyphs->grid.height != height || glyphs->grid.width > width)
        return error_set_at(
            &header->rows,
            (struct source_location){block.row_count ? block.last_line
                                                     : header->rows.line_number,
                                     1},
            "grid size %dx%d differs from header size %dx%d%s",
            glyphs->grid.width, glyphs->grid.height, (int)width, (int)height,
            glyphs->grid.height < height ? ": truncated file" : "");
    glyph_grid_declare_value(glyphs, L".GS", TILE_FLOOR);
    glyph_grid_declare_value(glyphs, L"W", TILE_WATER);
    glyph_grid_declare_value(glyphs, L"@OT ", TILE_WALL);
    grid_stats_init(stats, glyphs, &builder->settings);
    const struct interpretation candidate =
        interpretation_make(stats, "Moving AI", CONFIDENCE_CERTAIN);
    messages_warn_of_unknown_glyphs(builder, &candidate);
    return build_level(builder, &candidate) &&
           remarks_check_numbers(builder, &block, &candidate, &(int){});
}

/* Returns true if `position` is after the last wall of a row that has one. */
static bool is_padding(const struct grid *tiles, struct point position)
{
    int x = tiles->width - 1;
    while (x >= 0 &&
           grid_get_kind(tiles, point_make(x, position.y)) != TILE_WALL)
        x--;
    return x >= 0 && x < position.x;
}

/* As find_start_position(), but prefers a cell between the walls of a later row
 * to the padding of a short one. */
static struct point find_unpadded_start(const struct world *world)
{
    const struct grid *tiles = &world->tiles;
    const struct point start = find_start_position(world);
    if (!point_is_valid(start) || !is_padding(tiles, start))
        return start;
    for (int y = start.y + 1; y < tiles->height; y++)
        for (int x = 1; x < tiles->width; x++) {
            const int cell = grid_get_cell(tiles, point_make(x, y));
            if (tiles->cells[cell - 1] == TILE_WALL &&
                is_cell_free(world, cell) &&
                !is_padding(tiles, point_make(x, y)))
                return point_make(x, y);
        }
    return start;
}

static bool import_guessed_map(struct level_builder *builder,
                               struct grid_stats *stats)
{
    struct grid_block block;
    if (!parse_only_block(builder, &block))
        return false;
    if (formats_is_cub3d(builder->line_reader)) {
        glyph_grid_declare_value(&builder->glyph_grid, L"1", TILE_WALL);
        glyph_grid_declare_value(&builder->glyph_grid, L"02", TILE_FLOOR);
        glyph_grid_declare_value(&builder->glyph_grid, L"NSEW", LEGEND_PLAYER);
    }
    const bool is_expanded = normalize_grid(builder, stats, !block.separator);
    if (builder->glyph_grid.grid.width > WORLD_MAX_SIDE)
        return set_map_size_error(&builder->line_reader,
                                  builder->glyph_grid.rightmost_location,
                                  "width");
    struct evaluation evaluation = evaluate_grid(stats);
    if (evaluation.status != EVALUATION_ACCEPTED)
        return messages_set_error(builder, &evaluation);
    interpretation_close_exterior(&evaluation.best);
    if (!build_level(builder, &evaluation.best))
        return false;
    if (is_expanded)
        builder->report->style = "line maze, with a row added for each passage";
    struct settings *settings = &builder->settings;
    const bool is_start_default = !point_is_valid(settings->start) &&
                                  !point_is_valid(evaluation.best.start) &&
                                  settings->player_count;
    if (is_start_default) {
        struct world *world = &builder->level->world;
        /* Places the exit early, so that the start is a different cell. */
        if (grid_contains(&world->tiles, settings->exit) &&
            is_cell_free(world, grid_get_cell(&world->tiles, settings->exit)))
            world_set_tile(world, settings->exit, TILE_EXIT);
        settings->start = stats->is_ragged ? find_unpadded_start(world)
                                           : find_start_position(world);
    }
    int unused_line = 0;
    if (!remarks_check_numbers(builder, &block, &evaluation.best, &unused_line))
        return false;
    if (evaluation.best.confidence != CONFIDENCE_CERTAIN)
        messages_warn_of_guess(builder, &evaluation.best, is_start_default,
                               unused_line);
    messages_warn_of_unknown_glyphs(builder, &evaluation.best);
    return true;
}

/* Returns true if the text is a world file without its header line. */
static bool has_world_grid(struct line_reader lines)
{
    bool has_grid = false;
    struct line_slice line = {};
    while (line_reader_read_line(&lines, &line))
        has_grid |= line_equals_word(line, "grid");
    return has_grid && line_equals_word(line, "end");
}

bool import_map(struct level_builder *builder)
{
    const struct line_reader *lines = &builder->line_reader;
    const struct source_location location = {lines->line_number + 1, 1};
    const char *unsupported = formats_detect_unsupported(*lines);
    if (unsupported)
        return error_set_at(lines, location, "%s", unsupported);
    if (has_world_grid(*lines))
        return error_set_at(lines, location,
                            "missing world file header: expected 'bodyhop %d'",
                            WORLD_FORMAT_VERSION);
    builder_merge_settings(builder);
    struct grid_stats *stats = alloc_zeroed(1, sizeof *stats);
    struct moving_ai_header header;
    const bool ok = formats_read_moving_ai_header(*lines, &header)
                        ? import_moving_ai_map(builder, stats, &header)
                        : import_guessed_map(builder, stats);
    free(stats);
    return ok;
}
