#include "mapfile/import/reshape.h"

#include "mapfile/import/glyph_classes.h"

#include <stdlib.h>
#include <string.h>

constexpr int MIN_SPACED_WIDTH = 5; /* three glyphs and two blanks */

/* The box-drawing glyphs with a stroke to the cell below. */
static const wchar_t downward_strokes[] =
    L"│┃║┌┐┏┓╔╗╭╮├┤┣┫╠╣┬┳╦┼╋╬╷╻╒╓╕╖╞╟╡╢╤╥╪╫";

static uint8_t *get_cell_pointer(const struct grid *grid, int x, int y)
{
    return &grid->cells[grid_get_cell(grid, point_make(x, y))];
}

/* Returns true if every second column is blank. */
static bool has_spacing(const struct grid *grid)
{
    for (int y = 0; y < grid->height; y++)
        for (int x = 1; x < grid->width; x += 2)
            if (*get_cell_pointer(grid, x, y) != BLANK_GLYPH_INDEX)
                return false;
    return grid->width >= MIN_SPACED_WIDTH && grid->height >= 3;
}

void reshape_remove_spacing(struct glyph_grid *glyphs)
{
    const struct grid *old = &glyphs->grid;
    if (!has_spacing(old))
        return;
    struct grid grid;
    grid_init(&grid, (old->width + 1) / 2, old->height, BLANK_GLYPH_INDEX,
              BLANK_GLYPH_INDEX);
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            *get_cell_pointer(&grid, x, y) = *get_cell_pointer(old, 2 * x, y);
    glyph_grid_replace_cells(glyphs, grid);
}

/* Returns true if every row has a horizontal wall, and some are vertically
 * adjacent. */
static bool is_compact_box_maze(const struct glyph_grid *glyphs)
{
    int stacked_count = 0;
    for (int y = 0; y < glyphs->grid.height; y++) {
        bool has_horizontal_wall = false;
        for (int x = 0; x < glyphs->grid.width; x++) {
            const wchar_t codepoint =
                glyph_grid_get_glyph(glyphs, x, y)->codepoint;
            const bool is_horizontal =
                codepoint == L'─' || codepoint == L'━' || codepoint == L'═';
            has_horizontal_wall |= is_horizontal;
            stacked_count +=
                is_horizontal &&
                glyph_grid_get_glyph(glyphs, x, y + 1)->codepoint == codepoint;
        }
        if (!has_horizontal_wall)
            return false;
    }
    return stacked_count;
}

/* Returns true if inner walls are underscores, drawn at the bottom of a
 * passage. */
static bool is_underscore_maze(const struct glyph_grid *glyphs)
{
    return !glyph_grid_count_codepoint(glyphs, L'-') &&
           glyph_grid_count_codepoint(glyphs, L'_') &&
           glyph_grid_count_codepoint(glyphs, L'|') >
               2 * (glyphs->grid.height - 1);
}

static bool has_wall_below(const struct glyph_grid *glyphs, int x, int y)
{
    const wchar_t codepoint = glyph_grid_get_glyph(glyphs, x, y)->codepoint;
    const bool is_junction =
        x % 2 == 0 &&
        glyph_grid_get_glyph(glyphs, x - 1, y)->codepoint == L'_' &&
        glyph_grid_get_glyph(glyphs, x + 1, y)->codepoint == L'_';
    return codepoint == L'_' || codepoint == L'|' || is_junction ||
           glyph_grid_get_glyph(glyphs, x, y + 1)->codepoint == L'|';
}

bool reshape_expand_rows(struct glyph_grid *glyphs)
{
    const bool has_underscores = is_underscore_maze(glyphs);
    const struct grid *old = &glyphs->grid;
    if (2 * old->height - 1 > WORLD_MAX_SIDE ||
        glyph_grid_count_codepoint(glyphs, L'.') ||
        (!has_underscores && !is_compact_box_maze(glyphs)))
        return false;
    const int wall =
        glyph_grid_intern_codepoint(glyphs, has_underscores ? L'_' : L'│');
    struct grid grid;
    grid_init(&grid, old->width, 2 * old->height - 1, BLANK_GLYPH_INDEX,
              BLANK_GLYPH_INDEX);
    for (int row = 0; row < grid.height; row++) {
        /* Above the first underscores there is no passage. */
        const int y = (row + has_underscores) / 2;
        const bool is_wall_row = (row + has_underscores) % 2;
        for (int x = 0; x < grid.width; x++) {
            int index = *get_cell_pointer(old, x, y);
            if (is_wall_row)
                index =
                    (has_underscores
                         ? has_wall_below(glyphs, x, y)
                         : wcschr(downward_strokes,
                                  glyphs->glyphs[index].codepoint) != nullptr)
                        ? wall
                        : BLANK_GLYPH_INDEX;
            else if (has_underscores && index == wall)
                index = BLANK_GLYPH_INDEX;
            *get_cell_pointer(&grid, x, row) = (uint8_t)index;
        }
    }
    glyph_grid_replace_cells(glyphs, grid);
    return true;
}

void reshape_add_missing_posts(struct glyph_grid *glyphs)
{
    const struct grid *grid = &glyphs->grid;
    int pitch = 1;
    while (glyph_grid_get_glyph(glyphs, pitch, 0)->codepoint == L'-')
        pitch++;
    if (pitch == 1 || pitch >= grid->width - 1 || (grid->width - 1) % pitch ||
        grid->height % 2 == 0)
        return;
    for (int y = 0; y < grid->height; y += 2)
        for (int x = 0; x < grid->width; x += pitch)
            if (*get_cell_pointer(grid, x, y) != BLANK_GLYPH_INDEX)
                return;
    const int post = glyph_grid_intern_codepoint(glyphs, L'+');
    for (int y = 0; y < grid->height; y += 2)
        for (int x = 0; x < grid->width; x += pitch) {
            *get_cell_pointer(grid, x, y) = (uint8_t)post;
            glyphs->glyphs[post].cell_count++;
            glyphs->glyphs[BLANK_GLYPH_INDEX].cell_count--;
        }
}

static bool is_line_or_post(const struct glyph_grid *glyphs, wchar_t post,
                            int x, int y)
{
    const struct glyph *glyph = glyph_grid_get_glyph(glyphs, x, y);
    return glyph->is_explicit
               ? glyph->legend_value == TILE_WALL
               : glyph->codepoint == post || is_line_glyph(glyph->codepoint);
}

static bool is_post(const struct glyph_grid *glyphs, wchar_t post, int x, int y)
{
    if (glyph_grid_get_glyph(glyphs, x, 0)->codepoint == post &&
        glyph_grid_get_glyph(glyphs, 0, y)->codepoint == post &&
        glyph_grid_get_glyph(glyphs, 0, 0)->codepoint == post)
        return true;
    const int horizontal_count = is_line_or_post(glyphs, post, x - 1, y) +
                                 is_line_or_post(glyphs, post, x + 1, y);
    const int vertical_count = is_line_or_post(glyphs, post, x, y - 1) +
                               is_line_or_post(glyphs, post, x, y + 1);
    return post == L'+' && abs(horizontal_count - vertical_count) != 2;
}

void reshape_separate_posts(struct glyph_grid *glyphs, wchar_t post)
{
    if (!glyph_grid_count_codepoint(glyphs, post))
        return;
    const int post_index = glyph_grid_intern_codepoint(glyphs, post);
    struct glyph *original = &glyphs->glyphs[post_index];
    if (original->is_explicit)
        return;
    const int wall_index = glyphs->glyph_count++;
    struct glyph *wall = &glyphs->glyphs[wall_index];
    *wall = (struct glyph){.codepoint = post,
                           .legend_value = TILE_WALL,
                           .is_explicit = true,
                           .locations = {original->locations[0]}};
    for (int y = 0; y < glyphs->grid.height; y++) {
        uint8_t *row = get_cell_pointer(&glyphs->grid, 0, y);
        for (int x = 0; x < glyphs->grid.width; x++) {
            if (row[x] == post_index && is_post(glyphs, post, x, y)) {
                row[x] = (uint8_t)wall_index;
                original->cell_count--;
                wall->cell_count++;
            }
        }
    }
}

/* Returns the width of row y once its blank pairs are merged, or -1 if it has
 * an unpaired blank. Stores the cells in `output` unless that is nullptr. */
static int merge_row(const struct grid *grid, int y, uint8_t *output)
{
    const uint8_t *row = get_cell_pointer(grid, 0, y);
    int end = grid->width;
    int width = 0;
    bool has_unpaired = false;
    while (end && row[end - 1] == BLANK_GLYPH_INDEX)
        end--;
    for (int x = 0, pending_count = 0; x < end; x++) {
        const bool is_blank = row[x] == BLANK_GLYPH_INDEX;
        has_unpaired |= pending_count > is_blank;
        pending_count = is_blank > pending_count;
        if (output)
            output[width] = row[x];
        width += !pending_count;
    }
    return has_unpaired ? -1 : width;
}

void reshape_merge_blank_pairs(struct glyph_grid *glyphs)
{
    const struct grid *old = &glyphs->grid;
    int wide_excess = 0;
    for (int i = BLANK_GLYPH_INDEX + 1; i < glyphs->glyph_count; i++)
        wide_excess += glyphs->glyphs[i].cell_count *
                       (is_wide_glyph(glyphs->glyphs[i].codepoint) ? 1 : -1);
    int width = 0;
    for (int y = 0; wide_excess > 0 && y < old->height; y++) {
        const int row_width = merge_row(old, y, nullptr);
        if (row_width < 0)
            return;
        width = row_width > width ? row_width : width;
    }
    if (!width || width == old->width)
        return;
    struct grid grid;
    grid_init(&grid, width, old->height, BLANK_GLYPH_INDEX, BLANK_GLYPH_INDEX);
    for (int y = 0; y < grid.height; y++)
        merge_row(old, y, get_cell_pointer(&grid, 0, y));
    glyph_grid_replace_cells(glyphs, grid);
}

bool reshape_has_open_edge(const struct glyph_grid *glyphs)
{
    const struct grid *grid = &glyphs->grid;
    int blank_count = 0;
    for (int x = 0; x < grid->width; x++)
        blank_count +=
            (*get_cell_pointer(grid, x, 0) == BLANK_GLYPH_INDEX) +
            (*get_cell_pointer(grid, x, grid->height - 1) == BLANK_GLYPH_INDEX);
    for (int y = 1; y < grid->height - 1; y++)
        blank_count +=
            (*get_cell_pointer(grid, 0, y) == BLANK_GLYPH_INDEX) +
            (*get_cell_pointer(grid, grid->width - 1, y) == BLANK_GLYPH_INDEX);
    return blank_count > 2 &&
           3 * blank_count >= 2 * (grid->width + grid->height - 2) &&
           !has_spacing(grid);
}

void reshape_restore_margins(struct glyph_grid *glyphs, struct point origin,
                             int width, int height)
{
    const struct grid *old = &glyphs->grid;
    if (origin.x + old->width > width || width > WORLD_MAX_SIDE ||
        height > WORLD_MAX_SIDE)
        return;
    struct grid grid;
    grid_init(&grid, width, height, BLANK_GLYPH_INDEX, BLANK_GLYPH_INDEX);
    for (int y = 0; y < old->height; y++)
        memcpy(get_cell_pointer(&grid, origin.x, origin.y + y),
               get_cell_pointer(old, 0, y), (size_t)old->width);
    glyph_grid_replace_cells(glyphs, grid);
}
