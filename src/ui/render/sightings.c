#include "ui/render/sightings.h"

#include "world/fog.h"
#include "world/spirit.h"

#include <sys/param.h>

/* Threats come before allies, which can be many and far away. */
static int get_priority(enum stance stance)
{
    return stance == STANCE_ALLY ? 2 * STANCE_WEAKENED + 1 : 2 * (int)stance;
}

static bool has_precedence(struct sighting first, struct sighting second)
{
    return first.stance != second.stance
               ? get_priority(first.stance) < get_priority(second.stance)
               : first.distance < second.distance;
}

static void insert_sighting(struct sighting_list *list, int capacity,
                            struct sighting sighting)
{
    int index = list->count;
    list->total_count++;
    list->count += list->count < capacity;
    for (; index && has_precedence(sighting, list->items[index - 1]); index--)
        if (index < capacity)
            list->items[index] = list->items[index - 1];
    if (index < capacity)
        list->items[index] = sighting;
}

static int get_distance_band(const struct sighting *sighting)
{
    return (sighting->distance > 2) +
           (sighting->distance > HOP_RANGE * HOP_RANGE);
}

/* Orders by stance, then adjacent, near or far, then by id, so that
 * the entries do not change places at every step. */
static int compare_for_display(const void *first_item, const void *second_item)
{
    const struct sighting *first = first_item, *second = second_item;
    if (first->stance != second->stance)
        return get_priority(first->stance) - get_priority(second->stance);
    const int band_difference =
        get_distance_band(first) - get_distance_band(second);
    if (band_difference)
        return band_difference;
    return (first->actor->id > second->actor->id) -
           (first->actor->id < second->actor->id);
}

/* Under fog, a wild actor that only an ally sees is no immediate concern. */
static bool is_listed(const struct world *world, const struct player *player,
                      const struct actor *actor)
{
    return fog_is_visible(world, player, actor->position) &&
           (!world->has_fog || actor->player_number ||
            player->body == NO_ACTOR ||
            fov_contains(&player->fov, actor->position));
}

struct sighting_list sightings_collect(const struct ui *ui, int capacity)
{
    const struct world *world = &ui->level->world;
    const struct player *player = ui_get_player(ui);
    const struct actor *followed = ui_get_followed_actor(ui);
    const struct rect rect = camera_get_map_rect(&ui->camera, &world->tiles);
    struct sighting_list list = {};
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            const struct actor *actor =
                world_get_actor_at(world, point_make(x, y));
            if (actor && actor != followed && is_listed(world, player, actor))
                insert_sighting(
                    &list, MIN(capacity, MAX_SIGHTINGS),
                    (struct sighting){
                        actor, stance_classify(world, player, actor),
                        squared_distance(ui->focus, actor->position)});
        }
    qsort(list.items, (size_t)list.count, sizeof *list.items,
          compare_for_display);
    return list;
}
