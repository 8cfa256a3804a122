/* Locates the sections of a world file; verifies its header and checksum. */
#ifndef MAPFILE_NATIVE_SECTIONS_H
#define MAPFILE_NATIVE_SECTIONS_H

#include "mapfile/builder.h"

/* A range of lines. reader is positioned before the first one. */
struct section {
    struct line_reader reader;
    struct line_slice header;  /* header.number is 0 if the section is absent */
    int first_line, last_line; /* 0 if the section is empty */
};

struct section_index {
    struct section directives, grid;
    struct section remembered[PLAYER_MAX]; /* in the order of the players */
    int remembered_count;
    struct line_slice checksum, end;
    int actor_count; /* number of actor directives */
};

/* Returns true if the first non-comment line is a world-file header. */
bool has_world_file_header(struct line_reader reader);

/* Fills sections, which must be zeroed, from builder->line_reader. */
[[nodiscard]] bool sections_build_index(struct level_builder *builder,
                                        struct section_index *sections);

/* Reads the next non-blank line. Returns false at the end of section. */
bool section_read_line(struct section *section, struct line_slice *line);

/* Returns true if line is handled by the directive table. */
bool line_is_directive(struct line_slice line);

#endif
