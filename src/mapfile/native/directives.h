/* The directives of a world file: the lines above its grid. Their order is
 * unconstrained, so the parser makes one pass over them for each parse_pass. */
#ifndef MAPFILE_NATIVE_DIRECTIVES_H
#define MAPFILE_NATIVE_DIRECTIVES_H

#include "mapfile/native/tokenizer.h"

enum parse_pass {
    PASS_DECLARATIONS, /* names that other directives refer to */
    PASS_SETTINGS,
    PASS_TERRAIN, /* after the glyph grid is parsed */
    PASS_WORLD,   /* after the level is initialized */
    PASS_ACTORS,  /* after the clock and ecology rates are set */
    PASS_SPIRIT,  /* after all actors are added */
    PASS_COUNT
};

/* Returns the mask of the passes that parse `line`. An unknown keyword belongs
 * to the first pass. */
uint64_t directives_get_passes(struct line_slice line);

/* Parses line if its directive belongs to pass. Reports an error if the keyword
 * is unknown. */
[[nodiscard]] bool directives_parse_line(struct tokenizer *tokenizer,
                                         struct line_slice line,
                                         enum parse_pass pass);

#endif
