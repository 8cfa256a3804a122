/* Finds the start and the exit from letters, numbers, arrows and gaps. */
#ifndef MAPFILE_IMPORT_ENDPOINTS_H
#define MAPFILE_IMPORT_ENDPOINTS_H

#include "mapfile/import/interpretation.h"

#define START_EMOJI L"🐭🐁🚶🏃🧍🙂😀☺☻"
#define START_MARKS L"SPsp" START_EMOJI
#define LONE_EXIT_MARKS L"GFgf>🧀🏁🚩🎯🚪🏠"
#define EXIT_MARKS L"ETXetx" LONE_EXIT_MARKS

/* Sets candidate->start and exit, and the values of the marks. A glyph that may
 * or may not be a mark remains UNSET. */
void endpoints_detect(struct interpretation *candidate);

#endif
