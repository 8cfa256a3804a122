/* Selects the visible actors that the sidebar lists. */
#ifndef UI_RENDER_SIGHTINGS_H
#define UI_RENDER_SIGHTINGS_H

#include "ui/render/stance.h"
#include "ui/ui.h"

constexpr int MAX_SIGHTINGS = 24;

struct sighting_list {
    int count;
    int total_count; /* including those omitted from items */
    struct sighting {
        const struct actor *actor;
        enum stance stance;
        int distance; /* squared, from ui->focus */
    } items[MAX_SIGHTINGS];
};

/* Returns at most capacity visible actors other than the followed one, chosen
 * by stance and then distance. They are sorted by stance and then id, so that
 * movement does not reorder them. Takes time linear in the viewport's area. */
struct sighting_list sightings_collect(const struct ui *ui, int capacity);

#endif
