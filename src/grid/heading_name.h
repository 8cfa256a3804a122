/* The names of headings in world files and in the bot protocol. */
#ifndef GRID_HEADING_NAME_H
#define GRID_HEADING_NAME_H

#include "grid/point.h"

static inline const char *heading_get_name(int heading)
{
    static const char *const names[HEADING_COUNT] = {"E", "NE", "N", "NW",
                                                     "W", "SW", "S", "SE"};
    return names[heading];
}

#endif
