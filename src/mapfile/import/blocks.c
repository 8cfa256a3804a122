#include "mapfile/import/blocks.h"

#include "mapfile/import/glyph_classes.h"
#include "world/world.h"

#include <string.h>

constexpr int MIN_MAP_SIDE = 3; /* of a map that has no player glyph */
constexpr int MIN_PADDED_WIDTH = 8;
constexpr int MAX_MAP_LETTERS = 6;

struct row_scanner {
    struct row_reader before, after; /* positioned around the current row */
    struct row_profile current;
    bool has_current;
};

/* A block under construction and its accumulated row statistics. */
struct block_builder {
    struct grid_block block;
    struct row_profile first, last;
    int delimited_row_count; /* with the separator of the first row */
    int last_run_length;     /* rows since the last blank line */
    bool is_ragged;          /* the rows differ in width */
};

static void advance_scanner(struct row_scanner *scanner)
{
    struct text_row row;
    scanner->before = scanner->after;
    scanner->has_current = row_reader_read_row(&scanner->after, &row);
    if (scanner->has_current)
        row_profile_init(&scanner->current, &row);
}

/* Creates a block from the scanner's current row. */
static void init_block(struct block_builder *builder,
                       const struct row_scanner *scanner)
{
    const struct row_profile *profile = &scanner->current;
    const struct line_slice last_line = scanner->after.line;
    *builder = (struct block_builder){
        .block = {.reader = scanner->before,
                  .start = profile->row.line.text,
                  .end = last_line.text + last_line.size,
                  .first_line = profile->row.line.number,
                  .last_line = last_line.number,
                  .row_count = 1,
                  .cell_row_count = profile->kind == ROW_KIND_CELLS,
                  .text_row_count = profile->kind >= ROW_KIND_TEXT,
                  .width = profile->cells.separator ? profile->cells.total
                                                    : profile->length,
                  .has_plain_row = profile->row.syntax == ROW_PLAIN,
                  .dominant_glyph = profile->dominant_glyph,
                  .glyphs = profile->glyphs},
        .first = *profile,
        .last = *profile,
        .delimited_row_count = 1};
}

static void append_block(struct block_builder *builder,
                         const struct block_builder *tail)
{
    struct grid_block *block = &builder->block;
    block->end = tail->block.end;
    block->last_line = tail->block.last_line;
    block->row_count += tail->block.row_count;
    block->text_row_count += tail->block.text_row_count;
    block->cell_row_count += tail->block.cell_row_count;
    builder->is_ragged |= tail->is_ragged || tail->block.width != block->width;
    if (tail->block.width > block->width)
        block->width = tail->block.width;
    block->has_plain_row |= tail->block.has_plain_row;
    glyph_set_add_all(&block->glyphs, &tail->block.glyphs);
    if (tail->first.cells.separator == builder->first.cells.separator)
        builder->delimited_row_count += tail->delimited_row_count;
    builder->last = tail->last;
    builder->last_run_length = tail->block.row_count;
}

/* Returns true if the block's last row and `row` could be the bottom wall of
 * one map and the top wall of the next. */
static bool is_double_wall(const struct block_builder *builder,
                           const struct row_profile *row)
{
    return builder->block.row_count >= MIN_MAP_SIDE && row->length &&
           !row->codepoints[wcsspn(row->codepoints, L"#")] &&
           !builder->last.codepoints[wcsspn(builder->last.codepoints, L"#")];
}

/* The first row of a block may be a header, as may any before its first row of
 * cells, so the last row must then also fit `row`. */
static bool fits_block(const struct block_builder *builder,
                       const struct row_profile *row)
{
    return !row->row.is_first_in_array &&
           row_profile_fits_grid(row, &builder->last, &builder->block.glyphs) &&
           ((builder->block.cell_row_count && builder->block.row_count > 1) ||
            row_profile_fits_grid(&builder->last, row, &row->glyphs));
}

/* Reads the next sequence of adjacent rows that fit each other. */
static bool read_run(struct row_scanner *scanner, struct block_builder *run)
{
    if (!scanner->has_current)
        return false;
    init_block(run, scanner);
    for (advance_scanner(scanner);
         scanner->has_current && run->block.row_count <= WORLD_MAX_SIDE &&
         scanner->current.row.line.number <= run->block.last_line + 1 &&
         !is_double_wall(run, &scanner->current) &&
         fits_block(run, &scanner->current);
         advance_scanner(scanner)) {
        struct block_builder row;
        init_block(&row, scanner);
        append_block(run, &row);
    }
    run->last_run_length = run->block.row_count;
    return true;
}

/* A comment may have rows of only its marker between the rows of text. */
static bool is_text(const struct grid_block *block)
{
    return block->text_row_count == block->row_count ||
           (!block->separator && block->has_plain_row &&
            2 * block->text_row_count > block->row_count);
}

static bool both_contain(const struct grid_block *above,
                         const struct grid_block *below, wchar_t codepoint)
{
    return glyph_set_contains(&above->glyphs, codepoint) &&
           glyph_set_contains(&below->glyphs, codepoint);
}

/* Returns true if row could be the top or the bottom wall of a map. */
static bool is_solid_row(const struct row_profile *row)
{
    return row->is_uniform &&
           (row->cells.separator || 4 * row->glyph_count >= 3 * row->length);
}

/* Returns true if run continues the block in builder across a double wall, or
 * across blank lines that are rows of floor or line spacing. */
static bool is_continuation(const struct block_builder *builder,
                            const struct block_builder *run)
{
    const struct grid_block *above = &builder->block;
    const struct grid_block *below = &run->block;
    const int blank_count = below->first_line - above->last_line - 1;
    if (is_text(above) || is_text(below))
        return false;
    if (blank_count <= 0)
        return is_double_wall(builder, &run->first) &&
               !both_contain(above, below, L'@') &&
               !both_contain(above, below, L'S');
    const bool has_fragment = builder->last_run_length < MIN_MAP_SIDE ||
                              below->row_count < MIN_MAP_SIDE;
    const bool is_padded =
        below->start - above->end >
        (ptrdiff_t)blank_count *
            (above->width > MIN_PADDED_WIDTH ? above->width : MIN_PADDED_WIDTH);
    if (is_padded && above->cell_row_count && below->cell_row_count &&
        (has_fragment || !is_solid_row(&builder->first) ||
         !is_solid_row(&builder->last)))
        return true;
    return has_fragment &&
           !(both_contain(above, below, L'@') && !builder->first.is_uniform) &&
           4 * abs(above->width - below->width) <= above->width &&
           fits_block(builder, &run->first) &&
           (glyph_set_contains(&above->glyphs, below->dominant_glyph) ||
            glyph_set_contains(&below->glyphs, above->dominant_glyph));
}

static struct grid_block finish_block(const struct block_builder *builder)
{
    struct grid_block block = builder->block;
    /* Equally long words of a few letters are rows of a map. */
    if (!builder->is_ragged && block.row_count > MIN_MAP_SIDE &&
        glyph_set_count(&block.glyphs) <= MAX_MAP_LETTERS &&
        builder->first.kind != ROW_KIND_MARKUP) {
        block.cell_row_count += block.text_row_count;
        block.text_row_count = 0;
    }
    /* Blanks also occur in drawings, so they separate cells only if every row
     * agrees. */
    const char separator = builder->first.cells.separator;
    if (separator == ' ' ? builder->delimited_row_count == block.row_count &&
                               !builder->is_ragged
                         : 2 * builder->delimited_row_count > block.row_count)
        block.separator = separator;
    block.is_framed = block.width >= MIN_MAP_SIDE &&
                      block.row_count - block.text_row_count >= MIN_MAP_SIDE &&
                      builder->first.is_uniform && builder->last.is_uniform &&
                      block.dominant_glyph == builder->last.dominant_glyph;
    return block;
}

bool blocks_is_coordinate_list(const struct grid_block *block)
{
    constexpr int MAX_FIELDS = 4;
    int digit_count = 0;
    for (wchar_t digit = L'0'; digit <= L'9'; digit++)
        digit_count += glyph_set_contains(&block->glyphs, digit);
    return block->separator && !block->is_framed &&
           block->width <= MAX_FIELDS && block->row_count > block->width &&
           (digit_count >= 2 * block->width - 1 ||
            block->row_count > MAX_FIELDS * block->width);
}

static bool has_map_size(const struct grid_block *block)
{
    return !blocks_is_coordinate_list(block) &&
           block->row_count >= MIN_MAP_SIDE && block->width >= MIN_MAP_SIDE;
}

/* Orders blocks by how likely each is to be a map. */
static int get_rank(const struct grid_block *block)
{
    constexpr int MAX_AREA = 1 << 24;
    const int tier = block->row_count > WORLD_MAX_SIDE ? 4
                     : block->is_framed                ? 3
                     : has_map_size(block)
                         ? 2
                         : glyph_set_contains(&block->glyphs, L'@');
    return tier * MAX_AREA + block->row_count * block->width;
}

/* Returns true if block is also a map, given the top-ranked block `best`. */
static bool is_map(const struct grid_block *block,
                   const struct grid_block *best)
{
    if (block->start == best->start || block->is_framed)
        return true;
    if (block->separator != best->separator)
        return false;
    if (both_contain(block, best, L'@'))
        return !block->text_row_count;
    return has_map_size(block) &&
           block->row_count - block->text_row_count >= MIN_MAP_SIDE &&
           (block->dominant_glyph == best->dominant_glyph ||
            (block->width > MIN_MAP_SIDE &&
             glyph_set_contains(&best->glyphs, block->dominant_glyph)));
}

/* Returns true if fragment, which is no map, may be rows that were cut off from
 * grid. A framed grid is complete, unless fragment touches its top. */
static bool is_detached_part(const struct grid_block *fragment,
                             const struct grid_block *grid)
{
    constexpr int MAX_DISTANCE = 4;
    const int distance = fragment->first_line > grid->last_line
                             ? fragment->first_line - grid->last_line
                             : grid->first_line - fragment->last_line;
    if (!fragment->row_count || distance > MAX_DISTANCE ||
        fragment->has_plain_row != grid->has_plain_row ||
        fragment->separator != grid->separator ||
        (has_map_size(fragment) && !is_text(fragment)))
        return false;
    const bool has_same_width =
        fragment->width == grid->width && grid->width > MIN_MAP_SIDE;
    if (is_text(fragment)) /* a row of letters may spell a word */
        return has_same_width && distance == 1 && !grid->is_framed &&
               fragment->row_count == 1 &&
               !memchr(fragment->start, ' ',
                       (size_t)(fragment->end - fragment->start));
    if (!glyph_set_contains(&grid->glyphs, fragment->dominant_glyph))
        return false;
    return grid->is_framed
               ? has_same_width && fragment->last_line + 1 == grid->first_line
               : has_same_width ||
                     (fragment->cell_row_count && !grid->separator);
}

/* Returns true if the whole text is native glyphs with one player, and does not
 * start with a quoted wall. Such a text has no titles or literals. */
static bool is_native_text(struct line_reader lines)
{
    bool is_native[UINT8_MAX + 1] = {};
    for (const char *glyph = NATIVE_GLYPHS "\t\r\n"; *glyph; glyph++)
        is_native[(unsigned char)*glyph] = true;
    for (const char *byte = lines.next; byte < lines.end; byte++)
        if (!is_native[(unsigned char)*byte])
            return false;
    const char *player =
        memchr(lines.next, PLAYER_GLYPH, (size_t)(lines.end - lines.next));
    struct line_slice first;
    if (!player ||
        memchr(player + 1, PLAYER_GLYPH, (size_t)(lines.end - player - 1)) ||
        !line_reader_read_line(&lines, &first))
        return false;
    first = line_trim(first);
    return first.size < sizeof "'###'" - 1 || !strchr("\"'", *first.text) ||
           memcmp(first.text + 1, "###", 3) != 0 ||
           first.text[first.size - 1] != *first.text;
}

struct grid_block blocks_make_verbatim(struct line_reader lines)
{
    struct grid_block block = {.reader = {.lines = lines, .is_verbatim = true},
                               .has_plain_row = true};
    for (struct line_slice line; block.row_count <= WORLD_MAX_SIDE &&
                                 line_reader_read_line(&lines, &line);) {
        if (!block.row_count++) {
            block.start = line.text;
            block.first_line = line.number;
        }
        block.end = line.text + line.size;
        block.last_line = line.number;
    }
    return block;
}

static grid_block_vector scan_blocks(struct line_reader lines)
{
    struct row_scanner scanner = {.after = {.lines = lines}};
    grid_block_vector blocks = {};
    struct grid_block best = {};
    struct grid_block previous = {};
    struct grid_block previous_text = {};
    struct block_builder builder;
    struct block_builder run;
    advance_scanner(&scanner);
    for (bool has_run = read_run(&scanner, &run);
         has_run && blocks.count < MAX_GRID_BLOCKS &&
         best.row_count <= WORLD_MAX_SIDE;) {
        builder = run;
        while ((has_run = read_run(&scanner, &run)) &&
               builder.block.row_count <= WORLD_MAX_SIDE &&
               is_continuation(&builder, &run))
            append_block(&builder, &run);

        struct grid_block block = finish_block(&builder);
        struct grid_block *last =
            blocks.count ? &blocks.items[blocks.count - 1] : nullptr;
        if (last && is_detached_part(&block, last))
            last->detached_line = block.first_line;
        if (is_text(&block)) {
            previous_text = block;
            continue;
        }
        if (is_detached_part(&previous_text, &block))
            block.detached_line = previous_text.first_line;
        if (is_detached_part(&previous, &block))
            block.detached_line = previous.first_line;
        previous = block;
        const bool is_best = !best.start || get_rank(&block) > get_rank(&best);
        if (is_best)
            best = block;
        if (is_best || has_map_size(&block) ||
            glyph_set_contains(&block.glyphs, L'@'))
            VECTOR_PUSH(blocks) = block;
    }
    int count = 0;
    for (int i = 0; i < blocks.count; i++)
        if (is_map(&blocks.items[i], &best))
            blocks.items[count++] = blocks.items[i];
    blocks.count = count;
    return blocks;
}

grid_block_vector blocks_find_grids(struct line_reader lines)
{
    if (!is_native_text(lines))
        return scan_blocks(lines);
    grid_block_vector blocks = {};
    VECTOR_PUSH(blocks) = blocks_make_verbatim(lines);
    return blocks;
}
