/* The population graph: one bar series per species, scaled to its peak. */
#ifndef UI_SANDBOX_POPULATION_GRAPH_H
#define UI_SANDBOX_POPULATION_GRAPH_H

#include "ui/ui.h"

/* Stores and returns the graph's share of available_rows; 0 if it is hidden. */
int population_graph_update_height(const struct ui *ui, int available_rows);
void population_graph_draw(const struct ui *ui, struct canvas *canvas);

#endif
