#include "mapfile/glyph_grid.h"

#include "base/text.h"

#include <string.h>

bool set_map_size_error(const struct line_reader *reader,
                        struct source_location location, const char *dimension)
{
    return error_set_at(reader, location,
                        "map %s exceeds the limit of %dx%d cells", dimension,
                        WORLD_MAX_SIDE, WORLD_MAX_SIDE);
}

bool glyph_grid_init(struct glyph_grid *glyph_grid, const struct ruleset *rules,
                     const struct line_reader *reader, int first_line,
                     int last_line)
{
    *glyph_grid = (struct glyph_grid){
        .glyphs = {{.codepoint = L' ',
                    .legend_value = TILE_FLOOR,
                    .locations = {{first_line, 1}, {first_line, 1}}}},
        .glyph_count = 1,
        .rules = rules,
        .reader = reader,
        .first_line = first_line,
        .left = STAGING_WIDTH,
        .right = -1,
        .top = WORLD_MAX_SIDE};
    const int row_count = last_line - first_line + 1;
    if (row_count > WORLD_MAX_SIDE)
        return set_map_size_error(
            glyph_grid->reader,
            (struct source_location){first_line + WORLD_MAX_SIDE, 1}, "height");
    glyph_grid->staging_cells = alloc_zeroed((size_t)row_count, STAGING_WIDTH);
    return true;
}

static int find_hash_slot(const struct glyph_grid *glyph_grid,
                          wchar_t codepoint)
{
    unsigned slot = (unsigned)codepoint % GLYPH_HASH_SIZE;
    while (glyph_grid->hash_table[slot] &&
           glyph_grid->glyphs[glyph_grid->hash_table[slot]].codepoint !=
               codepoint)
        slot = (slot + 1) % GLYPH_HASH_SIZE;
    return (int)slot;
}

int glyph_grid_intern_codepoint(struct glyph_grid *glyph_grid,
                                wchar_t codepoint)
{
    uint8_t *glyph_index =
        &glyph_grid->hash_table[find_hash_slot(glyph_grid, codepoint)];
    if (!*glyph_index && codepoint != L' ') {
        *glyph_index = (uint8_t)glyph_grid->glyph_count++;
        glyph_grid->glyphs[*glyph_index] =
            (struct glyph){.codepoint = codepoint, .legend_value = UNSET};
    }
    return *glyph_index;
}

static bool check_new_glyph(const struct glyph_grid *glyph_grid,
                            wchar_t codepoint, struct source_location location)
{
    if (text_is_control(codepoint))
        return error_set_at(glyph_grid->reader, location,
                            "invalid control character U+%04X in map",
                            (unsigned)codepoint);
    if (glyph_grid->glyph_count > MAX_DISTINCT_GLYPHS)
        return error_set_at(
            glyph_grid->reader, location,
            "glyph U+%04X exceeds the limit of %d distinct glyphs per map",
            (unsigned)codepoint, MAX_DISTINCT_GLYPHS);
    return true;
}

bool glyph_grid_set_cell(struct glyph_grid *glyph_grid, int x, int y,
                         wchar_t codepoint, struct source_location location)
{
    int glyph_index =
        glyph_grid->hash_table[find_hash_slot(glyph_grid, codepoint)];
    if (x >= STAGING_WIDTH)
        return set_map_size_error(glyph_grid->reader, location, "width");
    if (!glyph_index) {
        if (!check_new_glyph(glyph_grid, codepoint, location))
            return false;
        glyph_index = glyph_grid_intern_codepoint(glyph_grid, codepoint);
    }
    struct source_location *locations =
        glyph_grid->glyphs[glyph_index].locations;
    if (!locations[1].line)
        locations[locations[0].line != 0] = location;
    else if (codepoint > L' ' && codepoint <= L'~')
        glyph_grid->known_ascii[codepoint] = (uint8_t)glyph_index;
    if (x < glyph_grid->left)
        glyph_grid->left = x;
    if (x > glyph_grid->right) {
        glyph_grid->right = x;
        glyph_grid->rightmost_location = location;
    }
    if (y < glyph_grid->top)
        glyph_grid->top = y;
    glyph_grid->bottom = y;
    glyph_grid->staging_cells[y * STAGING_WIDTH + x] = (uint8_t)glyph_index;
    return true;
}

static bool is_blank(wchar_t codepoint)
{
    return codepoint == L' ' ||
           (codepoint > L'~' && wcschr(L"\u00a0\u2007\u202f\u3000", codepoint));
}

/* Matches joiners, variation selectors and byte-order marks. */
static bool is_zero_width(wchar_t codepoint)
{
    return codepoint > L'~' &&
           wcschr(L"\u200b\u200c\u200d\u2060\ufe0e\ufe0f\ufeff", codepoint);
}

/* Fast path: stores in row y the leading bytes of line that are ASCII glyphs
 * with two recorded locations and lie within the current bounds. Returns their
 * count. */
static int add_known_glyphs(struct glyph_grid *glyph_grid, int y,
                            struct line_slice line)
{
    if (glyph_grid->left > 0)
        return 0;
    const size_t capacity = (size_t)glyph_grid->right + 1;
    const size_t max_count = line.size < capacity ? line.size : capacity;
    uint8_t *cells = &glyph_grid->staging_cells[(ptrdiff_t)y * STAGING_WIDTH];
    size_t count = 0;
    for (; count < max_count; count++) {
        const uint8_t glyph_index =
            glyph_grid->known_ascii[(unsigned char)line.text[count]];
        if (!glyph_index)
            break;
        cells[count] = glyph_index;
    }
    if (count)
        glyph_grid->bottom = y;
    return (int)count;
}

bool glyph_grid_add_line(struct glyph_grid *glyph_grid, struct line_slice line)
{
    return glyph_grid_add_row(glyph_grid, line.number - glyph_grid->first_line,
                              line, (struct source_location){line.number, 1});
}

bool glyph_grid_add_row(struct glyph_grid *glyph_grid, int y,
                        struct line_slice line, struct source_location location)
{
    int x = add_known_glyphs(glyph_grid, y, line);
    line.text += x;
    line.size -= (size_t)x;
    for (location.column += x; line.size;) {
        wchar_t codepoints[1024];
        size_t byte_count =
            line.size < sizeof codepoints ? line.size : sizeof codepoints;
        const size_t count = text_decode(line.text, &byte_count, codepoints,
                                         COUNT_OF(codepoints));
        for (size_t i = 0; i < count; i++, location.column++) {
            const int glyph_index =
                glyph_grid
                    ->hash_table[find_hash_slot(glyph_grid, codepoints[i])];
            if (codepoints[i] == L'\t')
                x += TAB_WIDTH - x % TAB_WIDTH;
            else if (glyph_index
                         ? glyph_grid_repeat_cell(glyph_grid, x, y, glyph_index)
                         : is_blank(codepoints[i]))
                x++;
            else if (!is_zero_width(codepoints[i]) &&
                     !glyph_grid_set_cell(glyph_grid, x++, y, codepoints[i],
                                          location))
                return false;
        }
        if (x > STAGING_WIDTH)
            return set_map_size_error(glyph_grid->reader, location, "width");
        line.text += byte_count;
        line.size -= byte_count;
    }
    return true;
}

bool glyph_grid_crop(struct glyph_grid *glyph_grid, int indent, int max_width)
{
    const int left = glyph_grid->left < indent ? glyph_grid->left : indent;
    if (glyph_grid->right < 0)
        return error_set_at(glyph_grid->reader,
                            (struct source_location){glyph_grid->first_line, 1},
                            "empty grid: expected at least one non-blank cell");
    if (glyph_grid->right - left >= max_width)
        return set_map_size_error(glyph_grid->reader,
                                  glyph_grid->rightmost_location, "width");
    struct grid grid;
    grid_init(&grid, glyph_grid->right - left + 1,
              glyph_grid->bottom - glyph_grid->top + 1, BLANK_GLYPH_INDEX,
              BLANK_GLYPH_INDEX);
    for (int y = 0; y < grid.height; y++)
        memcpy(
            &grid.cells[grid_get_cell(&grid, point_make(0, y))],
            &glyph_grid
                 ->staging_cells[(glyph_grid->top + y) * STAGING_WIDTH + left],
            (size_t)grid.width);
    glyph_grid_replace_cells(glyph_grid, grid);
    return true;
}

void glyph_grid_replace_cells(struct glyph_grid *glyph_grid, struct grid grid)
{
    glyph_grid_free(glyph_grid);
    glyph_grid->grid = grid;
    for (int glyph_index = 0; glyph_index < glyph_grid->glyph_count;
         glyph_index++)
        glyph_grid->glyphs[glyph_index].cell_count = 0;
    for (int y = 0; y < grid.height; y++) {
        const uint8_t *row =
            &grid.cells[grid_get_cell(&grid, point_make(0, y))];
        for (int x = 0; x < grid.width; x++)
            glyph_grid->glyphs[row[x]].cell_count++;
    }
}

void glyph_grid_free(struct glyph_grid *glyph_grid)
{
    grid_free(&glyph_grid->grid);
    free(glyph_grid->staging_cells);
    glyph_grid->staging_cells = nullptr;
}

int glyph_grid_count_codepoint(const struct glyph_grid *glyph_grid,
                               wchar_t codepoint)
{
    const struct glyph *glyph =
        &glyph_grid->glyphs[glyph_grid->hash_table[find_hash_slot(glyph_grid,
                                                                  codepoint)]];
    return glyph->codepoint == codepoint ? glyph->cell_count : 0;
}

int glyph_grid_count_value(const struct glyph_grid *glyph_grid,
                           int legend_value)
{
    int count = 0;
    for (int glyph_index = 0; glyph_index < glyph_grid->glyph_count;
         glyph_index++)
        if (glyph_grid->glyphs[glyph_index].legend_value == legend_value)
            count += glyph_grid->glyphs[glyph_index].cell_count;
    return count;
}

void glyph_grid_apply_legend(struct glyph_grid *glyph_grid,
                             const struct settings *settings)
{
    for (int i = 0; i < settings->legend_count; i++) {
        const struct legend_entry *entry = &settings->legend[i];
        const wchar_t codepoint =
            is_blank(entry->codepoint) ? L' ' : entry->codepoint;
        if (glyph_grid_count_codepoint(glyph_grid, codepoint)) {
            struct glyph *glyph =
                &glyph_grid->glyphs[glyph_grid_intern_codepoint(glyph_grid,
                                                                codepoint)];
            glyph->legend_value = entry->value;
            glyph->is_explicit = true;
        }
    }
}

void glyph_grid_declare_value(struct glyph_grid *glyph_grid,
                              const wchar_t *codepoints, int legend_value)
{
    for (int glyph_index = 0; glyph_index < glyph_grid->glyph_count;
         glyph_index++) {
        struct glyph *glyph = &glyph_grid->glyphs[glyph_index];
        if (!glyph->is_explicit && wcschr(codepoints, glyph->codepoint)) {
            glyph->legend_value = legend_value;
            glyph->is_explicit = true;
        }
    }
}

int legend_get_native_value(const struct ruleset *rules, wchar_t codepoint)
{
    if (codepoint == PLAYER_GLYPH)
        return LEGEND_PLAYER;
    if (ruleset_find_species_by_glyph(rules, codepoint) >= 0)
        return LEGEND_FIRST_SPECIES +
               ruleset_find_species_by_glyph(rules, codepoint);
    return ruleset_find_tile_by_glyph(rules, codepoint) >= 0
               ? ruleset_find_tile_by_glyph(rules, codepoint)
               : UNSET;
}

void glyph_grid_assign_native_values(struct glyph_grid *glyph_grid)
{
    for (int i = 0; i < glyph_grid->glyph_count; i++) {
        struct glyph *glyph = &glyph_grid->glyphs[i];
        if (glyph->legend_value == UNSET)
            glyph->legend_value =
                legend_get_native_value(glyph_grid->rules, glyph->codepoint);
    }
}

int legend_get_bare_value(const struct ruleset *rules, wchar_t codepoint)
{
    const int value = legend_get_native_value(rules, codepoint);
    const bool is_excluded =
        value < LEGEND_PLAYER
            ? value >= TILE_BARE_MAP_COUNT
            : value >= LEGEND_FIRST_SPECIES + SPECIES_BARE_MAP_COUNT;
    return is_excluded ? UNSET : value;
}
