#include "mapfile/native/sections.h"

#include "base/text.h"
#include "mapfile/native/attribute_text.h"

#include <string.h>

static bool is_comment(struct line_slice line)
{
    return *line_trim(line).text == ';';
}

/* Buffer size for copy_argument(), which yields an empty string if the text
 * after keyword does not fit. */
constexpr int VALUE_SIZE = 32;
static const char *copy_argument(struct line_slice line, const char *keyword,
                                 char value[VALUE_SIZE])
{
    line = line_trim(line);
    line = line_trim((struct line_slice){line.text + strlen(keyword),
                                         line.size - strlen(keyword), 0});
    snprintf(value, VALUE_SIZE, "%.*s",
             line.size < VALUE_SIZE ? (int)line.size : 0, line.text);
    return value;
}

static bool read_non_comment_line(struct line_reader *reader,
                                  struct line_slice *line)
{
    while (line_reader_read_line(reader, line))
        if (!is_comment(*line))
            return true;
    return false;
}

bool has_world_file_header(struct line_reader reader)
{
    struct line_slice line;
    char value[VALUE_SIZE];
    return read_non_comment_line(&reader, &line) &&
           line_starts_with_word(line, "bodyhop") &&
           (line_equals_word(line, "bodyhop") ||
            strspn(copy_argument(line, "bodyhop", value), "0123456789"));
}

static bool check_format_version(const struct line_reader *reader,
                                 struct line_slice line)
{
    char value[VALUE_SIZE];
    uint64_t version;
    if (!parse_uint64(copy_argument(line, "bodyhop", value), &version) ||
        !version)
        return error_set_at(
            reader, line_get_location(line, 0),
            "invalid format version '%s'; expected the header 'bodyhop %d'",
            value, WORLD_FORMAT_VERSION);
    return version <= WORLD_FORMAT_VERSION ||
           error_set_at(reader, line_get_location(line, 0),
                        "format version %s requires a newer bodyhop; the "
                        "maximum supported is %d",
                        value, WORLD_FORMAT_VERSION);
}

bool line_is_directive(struct line_slice line)
{
    return !is_comment(line) && !line_equals_word(line, "written") &&
           !line_starts_with_word(line, "checksum");
}

/* Returns the section whose header is line, or nullptr. */
static struct section *find_section_by_header(struct section_index *sections,
                                              const struct section *current,
                                              struct line_slice line)
{
    if (current != &sections->grid && line_equals_word(line, "grid"))
        return &sections->grid;
    if (current != &sections->grid && line_equals_word(line, "remembered") &&
        sections->remembered_count < PLAYER_MAX)
        return &sections->remembered[sections->remembered_count++];
    return nullptr;
}

/* Adds line to section. Enforces the row and actor limits before any memory is
 * allocated for them. */
static bool extend_section(struct level_builder *builder,
                           struct section_index *sections,
                           struct section *section, struct line_slice line)
{
    if (!section->first_line)
        section->first_line = line.number;
    section->last_line = line.number;
    if (section != &sections->directives)
        return section->last_line - section->first_line < WORLD_MAX_SIDE ||
               set_map_size_error(&builder->line_reader,
                                  line_get_location(line, 0), "height");
    if (line_starts_with_word(line, "actor"))
        return builder_check_actor_limit(builder, ++sections->actor_count,
                                         line_get_location(line, 0));
    if (line_starts_with_word(line, "checksum"))
        sections->checksum = line;
    builder->report->is_saved_state |= line_equals_word(line, "written");
    return true;
}

/* Records the extent of each section, up to the "end" line. */
static bool scan_sections(struct level_builder *builder,
                          struct line_reader *reader,
                          struct section_index *sections)
{
    struct section *section = &sections->directives;
    struct line_slice line = {.number = reader->line_number};
    section->reader = *reader;
    while (line_reader_read_line(reader, &line)) {
        if (line_equals_word(line, "end")) {
            sections->end = line;
            return true;
        }
        struct section *next = find_section_by_header(sections, section, line);
        if (next) {
            section = next;
            *section = (struct section){.reader = *reader, .header = line};
        } else if (!extend_section(builder, sections, section, line)) {
            return false;
        }
    }
    return error_set_at(reader, line_get_location(line, line.size),
                        "truncated file: expected 'end' as the last line");
}

static bool verify_checksum(struct line_reader reader,
                            struct line_slice checksum_line)
{
    char value[VALUE_SIZE];
    uint64_t expected;
    uint64_t actual = 0;
    for (struct line_slice line; line_reader_read_line(&reader, &line);)
        if (line.number != checksum_line.number && !is_comment(line))
            actual = attributes_update_checksum(actual, line.text, line.size);
    return (parse_uint64(copy_argument(checksum_line, "checksum", value),
                         &expected) &&
            actual == expected) ||
           error_set_at(
               &reader, line_get_location(checksum_line, 0),
               "checksum '%s' does not match the content: the file is damaged "
               "or was edited (after an edit, delete this line)",
               value);
}

bool sections_build_index(struct level_builder *builder,
                          struct section_index *sections)
{
    struct line_reader reader = builder->line_reader;
    struct line_slice line = {};
    read_non_comment_line(&reader, &line);
    if (!check_format_version(&reader, line) ||
        !scan_sections(builder, &reader, sections))
        return false;
    if (read_non_comment_line(&reader, &line))
        return error_set_at(
            &reader, line_get_location(line, 0),
            "unexpected text '%.*s' after 'end'; only comments may follow it",
            line.size < 60 ? (int)line.size : 60, line.text);
    return !sections->checksum.number ||
           verify_checksum(builder->line_reader, sections->checksum);
}

bool section_read_line(struct section *section, struct line_slice *line)
{
    return section->reader.line_number < section->last_line &&
           line_reader_read_line(&section->reader, line);
}
