#include "mapfile/import/splitter.h"

#include "mapfile/import/blocks.h"
#include "mapfile/import/formats.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr char TITLE_KEY[] = "title:";

static struct line_slice strip_decoration(struct line_slice line)
{
    static const char decoration[] = " \t;#/*=-'\"`[](){},:";
    while (line.size && strchr(decoration, *line.text)) {
        line.text++;
        line.size--;
    }
    while (line.size && strchr(decoration, line.text[line.size - 1]) &&
           line.text[line.size - 1] != ')')
        line.size--;
    return line;
}

/* Returns the value of a line "Title: VALUE", or an empty slice. */
static struct line_slice parse_title_field(struct line_slice line)
{
    const size_t key_size = strlen(TITLE_KEY);
    line = strip_decoration(line);
    if (line.size <= key_size ||
        strncasecmp(line.text, TITLE_KEY, key_size) != 0)
        return (struct line_slice){};
    return line_trim((struct line_slice){line.text + key_size,
                                         line.size - key_size, line.number});
}

/* Returns true if line is a size or a header field rather than a title. */
static bool is_metadata(struct line_slice line)
{
    size_t size = 0;
    while (size < line.size && strchr("0123456789 \t,x", line.text[size]))
        size++;
    return size == line.size || formats_is_moving_ai_line(line);
}

/* Returns a title field of section, or else the first line of the last
 * paragraph above its grid. */
static struct line_slice find_title(struct line_reader lines,
                                    const struct map_section *section,
                                    const struct grid_block *block)
{
    struct line_slice title = {};
    int previous_number = -1;
    lines.next = section->text;
    lines.end = section->text + section->size;
    lines.line_number = section->first_line - 1;
    for (struct line_slice line; line_reader_read_line(&lines, &line);) {
        if (line.text >= block->start && line.text < block->end)
            continue;
        if (parse_title_field(line).size)
            return parse_title_field(line);
        if (line.text >= block->start || is_metadata(line) ||
            !strip_decoration(line).size)
            continue;
        if (line.number > previous_number + 1)
            title = strip_decoration(line);
        previous_number = line.number;
    }
    return title;
}

/* Returns a section that starts between two grids. Text adjacent to the upper
 * grid belongs to it, unless it is also adjacent to the lower one. */
static struct map_section find_section_start(struct line_reader lines,
                                             const struct grid_block *above,
                                             const struct grid_block *below)
{
    struct map_section section = {};
    lines.next = above->end;
    lines.line_number = above->last_line - 1;
    int previous_number = above->last_line;
    for (struct line_slice line; line_reader_read_line(&lines, &line);) {
        const bool follows_blank = line.number > previous_number + 1;
        if (follows_blank || !section.text)
            section = (struct map_section){.text = line.text,
                                           .first_line = line.number};
        if (follows_blank || line.text >= below->start)
            break;
        previous_number = line.number;
    }
    assert(section.text);
    return section;
}

map_section_vector splitter_find_maps(struct line_reader lines)
{
    map_section_vector sections = {};
    grid_block_vector blocks = formats_detect_unsupported(lines)
                                   ? (grid_block_vector){}
                                   : blocks_find_grids(lines);
    struct map_section section = {.text = lines.next,
                                  .first_line = lines.line_number + 1};
    for (int i = 0, last; i < blocks.count; i = last + 1) {
        /* Grids that share a line cannot be separated. */
        for (last = i; last + 1 < blocks.count &&
                       blocks.items[last + 1].start < blocks.items[last].end;)
            last++;
        const struct map_section next =
            last + 1 < blocks.count
                ? find_section_start(lines, &blocks.items[last],
                                     &blocks.items[last + 1])
                : (struct map_section){.text = lines.end};
        section.size = (size_t)(next.text - section.text);
        section.title = find_title(lines, &section, &blocks.items[i]);
        VECTOR_PUSH(sections) = section;
        section = next;
    }
    if (!sections.count) {
        section.size = (size_t)(lines.end - section.text);
        VECTOR_PUSH(sections) = section;
    }
    free(blocks.items);
    return sections;
}
