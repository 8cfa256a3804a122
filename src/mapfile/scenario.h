/* Moving AI scenario files: a start and a goal on each line. */
#ifndef MAPFILE_SCENARIO_H
#define MAPFILE_SCENARIO_H

#include "mapfile/builder.h"

/* Adds a human under `seek` for each of the first `agent_count` lines of
 * builder->options.scenario (every line if that is 0), and adds `win goals`. */
[[nodiscard]] bool scenario_add_agents(struct level_builder *builder);

#endif
