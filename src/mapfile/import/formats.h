/* Recognizes file formats by their headers. */
#ifndef MAPFILE_IMPORT_FORMATS_H
#define MAPFILE_IMPORT_FORMATS_H

#include "mapfile/line_reader.h"

/* Returns an error message if the text has the signature of a known format that
 * is not a bare map, else nullptr. */
const char *formats_detect_unsupported(struct line_reader lines);

/* Returns true if the header has the NO and SO texture lines of cub3D. */
bool formats_is_cub3d(struct line_reader lines);

struct moving_ai_header {
    struct line_slice width, height; /* whole lines */
    struct line_reader rows;         /* positioned after the line "map" */
};

/* Returns true if the first lines give a height and a width, then "map". */
bool formats_read_moving_ai_header(struct line_reader lines,
                                   struct moving_ai_header *header);

/* Returns true if line is "map", or starts with "type", "height" or "width". */
bool formats_is_moving_ai_line(struct line_slice line);

#endif
