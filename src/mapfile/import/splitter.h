/* Splits a text that is not a world file into its bare maps. */
#ifndef MAPFILE_IMPORT_SPLITTER_H
#define MAPFILE_IMPORT_SPLITTER_H

#include "base/alloc.h"
#include "mapfile/line_reader.h"

/* One map with the text around it, as whole lines. Every pointer is into the
 * text. */
struct map_section {
    const char *text;
    size_t size;
    int first_line; /* the 1-based line number of text */
    struct line_slice
        title; /* untrusted text; its size is 0 if there is none */
};

typedef VECTOR(struct map_section) map_section_vector;

/* Returns the sections of the unread text of `lines`, in linear time and
 * without parsing any cell. They are in order and cover the text. There is at
 * least one: a text with no map is one section, and import_map() reports why.
 * The caller frees the items. */
map_section_vector splitter_find_maps(struct line_reader lines);

#endif
