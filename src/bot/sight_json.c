#include "bot/sight_json.h"

#include "grid/heading_name.h"
#include "minds/aim.h"
#include "view/actor_stance.h"
#include "view/attack_area.h"
#include "view/offer.h"

#include <stdlib.h>

typedef VECTOR(struct point) point_list;

static const char *const state_names[STATE_COUNT] = {[STATE_NORMAL] = "normal",
                                                     [STATE_DAZED] = "dazed",
                                                     [STATE_WINDUP] = "windup"};

static const char *const stance_names[STANCE_COUNT] = {
    [STANCE_SELF] = "self",         [STANCE_RIVAL] = "rival",
    [STANCE_TEAMMATE] = "teammate", [STANCE_STRIKING] = "striking",
    [STANCE_MARKED] = "marked",     [STANCE_ALLY] = "ally",
    [STANCE_DAZED] = "dazed",       [STANCE_HUNTER] = "hunter",
    [STANCE_WEAKENED] = "weakened", [STANCE_NEUTRAL] = "neutral"};

static void write_coordinates(struct json_writer *json, struct point position)
{
    json_write_int(json, "x", position.x);
    json_write_int(json, "y", position.y);
}

void sight_json_write_identity(struct json_writer *json,
                               const struct world *world,
                               const struct actor *actor)
{
    json_write_int(json, "id", actor->id);
    json_write_string(json, "species", actor_get_species(world, actor)->name);
    write_coordinates(json, actor->position);
}

void sight_json_write_point(struct json_writer *json, const char *key,
                            struct point position)
{
    if (!point_is_valid(position)) {
        json_write_null(json, key);
        return;
    }
    json_begin_array(json, key);
    json_write_int(json, nullptr, position.x);
    json_write_int(json, nullptr, position.y);
    json_end_array(json);
}

/* `viewer` is nullptr if the request lists no player. */
static void write_seen_actor(struct json_writer *json,
                             const struct bot_scene *scene,
                             const struct player *viewer,
                             const struct actor *actor)
{
    const struct world *world = &scene->level->world;
    const char *player_name =
        actor->player_number ? actor_get_player(world, actor)->name : nullptr;
    const bool is_player = world_is_player(world, actor);
    json_begin_object(json, nullptr);
    sight_json_write_identity(json, world, actor);
    json_write_int(json, "health", actor->health);
    json_write_string(json, "facing", heading_get_name(actor->facing));
    json_write_string(json, "state", state_names[actor->state]);
    json_write_string(json, "player", is_player ? player_name : nullptr);
    json_write_string(json, "ally_of", is_player ? nullptr : player_name);
    if (viewer) {
        char aim[AIM_TEXT_SIZE];
        aim_describe(&world->rules, &actor->memory, aim);
        json_write_string(json, "stance",
                          stance_names[stance_classify(world, viewer, actor)]);
        json_write_string(
            json, "mind",
            minds_get_name(scene->registry, &world->rules, actor->mind));
        json_write_string(json, "aim", *aim ? aim : nullptr);
        if (actor->ally_seconds)
            json_write_int(json, "ally_seconds", actor->ally_seconds);
    }
    json_end_object(json);
}

static int compare_actor_ids(const void *first, const void *second)
{
    const uint32_t first_id = (*(const struct actor *const *)first)->id;
    const uint32_t second_id = (*(const struct actor *const *)second)->id;
    return (first_id > second_id) - (first_id < second_id);
}

/* Also appends the area of each visible attack to `danger`. */
static void write_seen_actors(struct json_writer *json,
                              const struct bot_scene *scene,
                              const struct observer *observer,
                              point_list *danger)
{
    const struct world *world = &scene->level->world;
    const struct player *viewer =
        observer->listed_players.count
            ? &world->players[observer->listed_players.items[0]]
            : nullptr;
    VECTOR(const struct actor *) actors = {};
    for (int i = 0; i < world->actors.count; i++)
        if (observer_can_see(observer, world, world->actors.items[i].position))
            VECTOR_PUSH(actors) = &world->actors.items[i];
    VECTOR_SORT(actors, compare_actor_ids);
    json_begin_array(json, "creatures");
    for (int i = 0; i < actors.count; i++) {
        const struct actor *actor = actors.items[i];
        write_seen_actor(json, scene, viewer, actor);
        if (actor->state == STATE_WINDUP) {
            VECTOR_RESERVE(*danger, danger->count + ATTACK_AREA_MAX_CELLS);
            danger->count += attack_area_get_cells(
                world, actor, danger->items + danger->count);
        }
    }
    json_end_array(json);
    free((void *)actors.items);
}

static int compare_points(const void *first_item, const void *second_item)
{
    const struct point *first = first_item, *second = second_item;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

static void write_danger(struct json_writer *json, const struct world *world,
                         const struct observer *observer, point_list *danger)
{
    VECTOR_SORT(*danger, compare_points);
    json_begin_array(json, "danger");
    for (int i = 0; i < danger->count; i++)
        if ((!i || !point_is_equal(danger->items[i - 1], danger->items[i])) &&
            observer_can_see(observer, world, danger->items[i]))
            sight_json_write_point(json, nullptr, danger->items[i]);
    json_end_array(json);
}

static void write_bolts(struct json_writer *json, const struct world *world,
                        const struct observer *observer)
{
    json_begin_array(json, "bolts");
    for (int i = 0; i < world->bolts.count; i++) {
        const struct bolt *bolt = &world->bolts.items[i];
        if (!observer_can_see(observer, world, bolt->position))
            continue;
        json_begin_object(json, nullptr);
        write_coordinates(json, bolt->position);
        json_write_string(json, "heading", heading_get_name(bolt->heading));
        json_end_object(json);
    }
    json_end_array(json);
}

static void begin_feature(struct json_writer *json, const struct world *world,
                          struct point position, int kind)
{
    json_begin_object(json, nullptr);
    write_coordinates(json, position);
    json_write_string(json, "tile", world->rules.tiles[kind].name);
}

static void write_fixture(struct json_writer *json,
                          const struct bot_scene *scene,
                          const struct observer *observer,
                          const struct fixture *fixture)
{
    const struct world *world = &scene->level->world;
    const int kind = grid_get_kind(&world->tiles, fixture->position);
    const bool is_visible =
        observer_can_see(observer, world, fixture->position);
    if (kind == TILE_SHRINE && is_visible) {
        begin_feature(json, world, fixture->position, kind);
        const struct offer_text offer =
            offer_get_text(fixture, &world->rules, scene->registry);
        json_write_string(json, offer.kind, offer.name);
        json_write_string(json, "about", offer.description);
        json_end_object(json);
    } else if (fixture->theme != THEME_NONE && fixture->theme < THEME_COUNT &&
               (is_visible ||
                observer_knows_tile(observer, world, fixture->position))) {
        begin_feature(json, world, fixture->position, kind);
        json_write_string(json, "theme", theme_names[fixture->theme]);
        json_write_string(json, "quest",
                          quest_definitions[fixture->quest].name);
        if (fixture->modifier)
            json_write_string(json, "modifier",
                              modifier_definitions[fixture->modifier].name);
        if (fixture->perk)
            json_write_string(json, "perk",
                              perk_definitions[fixture->perk].name);
        json_end_object(json);
    }
}

static void write_features(struct json_writer *json,
                           const struct bot_scene *scene,
                           const struct observer *observer)
{
    const struct world *world = &scene->level->world;
    json_begin_array(json, "features");
    for (int i = 0; i < world->fixtures.count; i++)
        write_fixture(json, scene, observer, &world->fixtures.items[i]);
    for (int i = 0; i < world->nests.count; i++) {
        const struct nest *nest = &world->nests.items[i];
        if (nest->species >= world->rules.species_count ||
            !observer_can_see(observer, world, nest->position))
            continue;
        begin_feature(json, world, nest->position, TILE_NEST);
        json_write_string(json, "species",
                          world->rules.species[nest->species].name);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_labels(struct json_writer *json, const struct level *level,
                         const struct observer *observer)
{
    json_begin_array(json, "labels");
    for (int i = 0; i < level->annotations.count; i++) {
        const struct annotation *label = &level->annotations.items[i];
        if (label->kind != ANNOTATION_LABEL ||
            !observer_knows_tile(observer, &level->world, label->position))
            continue;
        json_begin_object(json, nullptr);
        write_coordinates(json, label->position);
        json_write_string(json, "text", label->text);
        json_end_object(json);
    }
    json_end_array(json);
}

void sight_json_write(struct json_writer *json, const struct bot_scene *scene,
                      const struct observer *observer)
{
    const struct world *world = &scene->level->world;
    point_list danger = {};
    write_seen_actors(json, scene, observer, &danger);
    write_danger(json, world, observer, &danger);
    free(danger.items);
    write_bolts(json, world, observer);
    write_features(json, scene, observer);
    write_labels(json, scene->level, observer);
}
