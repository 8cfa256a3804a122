#include "view/hints.h"

int hints_find_nearest(const struct level *level, const struct player *player,
                       bool is_level_start)
{
    const struct actor *body = player_get_body(&level->world, player);
    int nearest_index = -1;
    int nearest_distance = HINT_RANGE + 1;
    for (int i = 0; i < level->annotations.count; i++) {
        const struct annotation *annotation = &level->annotations.items[i];
        const bool has_position = point_is_valid(annotation->position);
        if (annotation->kind != ANNOTATION_HINT)
            continue;
        if (!has_position && is_level_start)
            return i;
        if (!has_position || !body)
            continue;
        const int distance =
            chebyshev_distance(body->position, annotation->position);
        if (distance < nearest_distance) {
            nearest_index = i;
            nearest_distance = distance;
        }
    }
    return nearest_index;
}

int hints_get_texts(const struct level *level, int first_index,
                    const char *texts[HINTS_MAX])
{
    const struct annotation *annotations = level->annotations.items;
    int hint_count = 0;
    for (int i = first_index;
         i >= 0 && i < level->annotations.count && hint_count < HINTS_MAX; i++)
        if (annotations[i].kind == ANNOTATION_HINT &&
            point_is_equal(annotations[i].position,
                           annotations[first_index].position))
            texts[hint_count++] = annotations[i].text;
    return hint_count;
}
