/* The bytes of a map, read once and reusable for any number of levels. */
#ifndef MAPFILE_SOURCE_H
#define MAPFILE_SOURCE_H

#include <stddef.h>

#include "base/error.h"

constexpr int SOURCE_MAX_MIB = 256;

enum source_kind {
    SOURCE_MEMORY,
    SOURCE_FILE,
    SOURCE_STDIN,
    SOURCE_BUILT_IN,
    SOURCE_DUNGEON
};

/* To wrap existing memory, set name, text and size; source_free() is then
 * unnecessary. */
struct source {
    const char *name; /* used in error messages */
    const char *text; /* not necessarily null-terminated */
    size_t size;
    enum source_kind kind;
    char *buffer;
    bool is_validated; /* a line reader has already checked the encoding */
    int line_offset;   /* lines of the file before `text` */
};

/* map_name is a path, "-" for standard input, a built-in name (an existing file
 * takes precedence) or nullptr for the dungeon. It must outlive source. */
[[nodiscard]] bool source_open(struct source *source, const char *map_name,
                               struct error *error);

/* Reads the file at `path`, which must outlive source. */
[[nodiscard]] bool source_open_file(struct source *source, const char *path,
                                    struct error *error);

/* Opens the built-in map `name` even if a file has that name. Returns false if
 * there is no such map. */
[[nodiscard]] bool source_open_built_in(struct source *source,
                                        const char *name);

/* Frees the buffer and keeps name and kind. Loaded levels remain valid. */
void source_free(struct source *source);

/* The built-in maps, indexed in the order of --list. */
constexpr int SOURCE_TITLE_SIZE = 80;
extern const int source_built_in_count;
const char *source_get_built_in_name(int index);
void source_get_built_in_title(int index, char title[SOURCE_TITLE_SIZE]);

#endif
