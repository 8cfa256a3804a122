#include "mapfile/campaign_index.h"

#include "base/text.h"
#include "mapfile/native/parser.h"
#include "mapfile/native/sections.h"

#include <string.h>

/* Splits the text after each "end" line that precedes a world file header. Any
 * other text remains in the last section, where the parser reports it. */
static map_section_vector find_worlds(struct line_reader reader)
{
    map_section_vector sections = {};
    struct map_section section = {.text = reader.next, .first_line = 1};
    for (struct line_slice line; line_reader_read_line(&reader, &line);) {
        if (!line_equals_word(line, "end"))
            continue;
        struct line_reader lookahead = reader;
        line_reader_skip_byte_order_mark(&lookahead);
        if (!has_world_file_header(lookahead))
            break;
        section.size = (size_t)(reader.next - section.text);
        VECTOR_PUSH(sections) = section;
        section = (struct map_section){.text = reader.next,
                                       .first_line = line.number + 1};
    }
    section.size = (size_t)(reader.end - section.text);
    VECTOR_PUSH(sections) = section;
    return sections;
}

bool campaign_index_build(map_section_vector *sections,
                          const struct source *source, struct error *error)
{
    struct line_reader reader;
    *sections = (map_section_vector){};
    if (source->kind == SOURCE_DUNGEON)
        return true;
    if (!line_reader_open(&reader, source, error))
        return false;
    *sections = has_world_file_header(reader) ? find_worlds(reader)
                                              : splitter_find_maps(reader);
    return sections->count <= CAMPAIGN_MAX_LEVELS ||
           error_set(error, "%s: level count %d exceeds the limit of %d",
                     source->name, sections->count, CAMPAIGN_MAX_LEVELS);
}

bool campaign_index_load_level(const map_section_vector *sections, int index,
                               struct level *level, struct load_report *report,
                               const struct load_request *request,
                               struct error *error)
{
    const struct map_section *section = &sections->items[index];
    const struct source source = {.name = request->source->name,
                                  .text = section->text,
                                  .size = section->size,
                                  .is_validated = true,
                                  .line_offset = section->first_line - 1};
    struct load_request section_request = *request;
    section_request.source = &source;
    section_request.level_index = index;
    if (!load_level(level, report, &section_request, error)) {
        error_append(error, " (level %d of %d)", index + 1, sections->count);
        return false;
    }
    if (level_is_dungeon(level)) {
        level_free(level);
        return error_set(error,
                         "%s:%d:1: level %d of %d is a dungeon level, which a "
                         "campaign cannot contain",
                         source.name, section->first_line, index + 1,
                         sections->count);
    }
    if (!level->title && section->title.size) {
        char title[MAX_TEXT_LENGTH + 1];
        level->title = alloc_string(text_sanitize_bytes(
            title, sizeof title, section->title.text, section->title.size));
    }
    return true;
}
