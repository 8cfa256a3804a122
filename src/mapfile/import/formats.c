#include "mapfile/import/formats.h"

#include "base/alloc.h"

#include <assert.h>
#include <regex.h>
#include <string.h>

constexpr int SAMPLE_SIZE = 1024;
constexpr int MAX_HEADER_LINES = 12;

#define SPACE "[ \t\n]*"
#define NUMBER "[0-9]+[ \t]+"

/* Each pattern matches the file's first lines, trimmed. */
static const struct format {
    const char *first_bytes; /* prefilter that avoids compiling the pattern */
    const char *pattern, *message;
} formats[] = {
    {"[{", "^[[ \n]*[{]" SPACE "\"[^\"\n]+\"" SPACE ":",
     "unsupported format: JSON object; extract its array of rows to a separate "
     "file or, in Tiled, export the map as CSV"},
    {"<", "^<([?]xml|!DOCTYPE|!doctype|!--|[A-Za-z]{3,}(>|[ \n]+[A-Za-z:]+=))",
     "unsupported format: XML or HTML; extract its rows to a separate file or, "
     "in "
     "Tiled, export the map as CSV"},
    {"v0123456789",
     "^(version [0-9.]+\n)?" NUMBER "[^ \t\n]+[.]map[ \t]+(" NUMBER "){6}",
     "expected a map, found a Moving AI scenario (.scen); load the .map file "
     "that it names, with --scenario FILE"},
    {"c\"", "^\"?cell *\"?,E,W,N,S",
     "unsupported format: pyamaze's list of each cell's open sides; expected "
     "one line per map row, with '#' for wall"},
    {"-+=|_", "^([-+=|_:]+\n)?(([|] [^|\n] ){4,}[|]\n([-+=|_:]+\n)?){3}",
     "unsupported format: table with '|' between its cells; replace each '|' "
     "with a comma, and remove the lines between the rows"},
    {"P", "^P[2-6]\n(#[^\n]*\n)*[0-9]+[ \n][0-9]+[ \n]255",
     "unsupported format: Netpbm image; expected text rows of 0 and 1"},
};

static bool matches_pattern(const char *text, const char *pattern)
{
    regex_t regex;
    [[maybe_unused]] const int status =
        regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB);
    assert(status == 0);
    const bool is_match = regexec(&regex, text, 0, nullptr, 0) == 0;
    regfree(&regex);
    return is_match;
}

/* Copies the first non-blank lines, trimmed, into sample. */
static void read_sample(struct line_reader lines, char sample[SAMPLE_SIZE + 1])
{
    size_t size = 0;
    for (struct line_slice line;
         size + 1 < SAMPLE_SIZE && line_reader_read_line(&lines, &line);) {
        line = line_trim(line);
        const size_t available = SAMPLE_SIZE - size - 1;
        const size_t count = line.size < available ? line.size : available;
        memcpy(sample + size, line.text, count);
        size += count;
        sample[size++] = '\n';
    }
    sample[size] = '\0';
}

const char *formats_detect_unsupported(struct line_reader lines)
{
    char sample[SAMPLE_SIZE + 1];
    read_sample(lines, sample);
    for (int i = 0; *sample && i < COUNT_OF(formats); i++)
        if (strchr(formats[i].first_bytes, *sample) &&
            matches_pattern(sample, formats[i].pattern))
            return formats[i].message;
    return nullptr;
}

bool formats_is_cub3d(struct line_reader lines)
{
    int texture_count = 0;
    struct line_slice line;
    for (int i = 0;
         i < MAX_HEADER_LINES && line_reader_read_line(&lines, &line); i++)
        texture_count += line_starts_with_word(line, "NO") ||
                         line_starts_with_word(line, "SO");
    return texture_count == 2;
}

bool formats_read_moving_ai_header(struct line_reader lines,
                                   struct moving_ai_header *header)
{
    struct line_slice line;
    *header = (struct moving_ai_header){.rows = lines};
    for (int i = 0;
         i < MAX_HEADER_LINES && line_reader_read_line(&header->rows, &line);
         i++) {
        if (line_equals_word(line, "map"))
            return header->width.size && header->height.size;
        if (line_starts_with_word(line, "width"))
            header->width = line;
        if (line_starts_with_word(line, "height"))
            header->height = line;
    }
    return false;
}

bool formats_is_moving_ai_line(struct line_slice line)
{
    return line_equals_word(line, "map") ||
           line_starts_with_word(line, "type") ||
           line_starts_with_word(line, "height") ||
           line_starts_with_word(line, "width");
}
