#include "game/dungeon_progress.h"

#include "mapgen/dungeon.h"
#include "minds/lookup.h"
#include "world/mechanics/fixtures.h"

#include <stdio.h>

/* Returns the destination of the exit taken by the player with the lowest
 * number, or THEME_NONE if that exit has no valid label. */
static enum theme get_exit_theme(const struct world *world)
{
    const struct event *first = nullptr;
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        if (event->kind == EVENT_EXIT &&
            (!first || event->subject_player < first->subject_player))
            first = event;
    }
    const struct fixture *fixture =
        first ? fixtures_find(world, first->position) : nullptr;
    return fixture && theme_is_selectable(fixture->theme)
               ? (enum theme)fixture->theme
               : THEME_NONE;
}

/* Removes from `world` the gems and shrines that `previous` no longer has, so
 * that restarts cannot yield unlimited score and perks. */
static void remove_collected_tiles(struct world *world,
                                   const struct world *previous)
{
    for (int cell = 0; cell < (int)grid_get_cell_count(&world->tiles); cell++) {
        const struct point position = grid_get_position(&world->tiles, cell);
        const int kind = world->tiles.cells[cell];
        if ((kind == TILE_GEM || kind == TILE_SHRINE) &&
            (!grid_contains(&previous->tiles, position) ||
             grid_get_kind(&previous->tiles, position) != kind))
            world_set_tile(world, position, TILE_FLOOR);
    }
}

void dungeon_generate_next_level(struct level *level,
                                 const struct level *previous, int depth,
                                 const struct mind_registry *registry)
{
    struct dungeon_request request = {
        .seed = previous->world.seed,
        .depth = depth,
        .difficulty = level_get_difficulty(previous),
        .owner = previous->world.players[0].progress};
    for (int i = 0; i < previous->progress.depth; i++)
        request.themes[i] = level_get_theme(previous, i + 1);
    if (depth > previous->progress.depth)
        request.themes[depth - 1] = get_exit_theme(&previous->world);
    dungeon_generate(level, &request, registry);

    const struct progress generated = level->progress;
    level->progress = previous->progress;
    level->progress.entrance = generated.entrance;
    level->progress.depth = depth;
    level->progress.quest = generated.quest;
    level->progress.modifier = generated.modifier;
    level->progress.themes[depth - 1] = generated.themes[depth - 1];
    if (depth == previous->progress.depth)
        remove_collected_tiles(&level->world, &previous->world);
}

void dungeon_record_history(struct level *level,
                            const struct mind_registry *registry)
{
    const struct world *world = &level->world;
    struct depth_history *history =
        &level->progress.history[level->progress.depth - 1];
    const struct actor *body = world_get_first_body(world);
    /* The history is empty on a new level, and in a save of release 1.0. */
    if (body && !*history->bodies)
        history_add_body(history, actor_get_species(world, body)->glyph);
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        const char *choice = nullptr;
        if (event->subject_player != 1)
            continue;
        if (event->kind == EVENT_HOPPED)
            history_add_body(history,
                             world->rules.species[event->object].glyph);
        else if (event->kind == EVENT_REVIVED)
            history_add_body(history,
                             world->rules.species[event->subject].glyph);
        else if (event->kind == EVENT_PERK_TAKEN)
            choice = perk_definitions[event->object].name;
        else if (event->kind == EVENT_MIND_TAKEN)
            choice = minds_get_name(registry, &world->rules,
                                    world->players[0].progress.spare_mind);
        if (choice) {
            /* A shadowed built-in mind has a qualified name. */
            const char *separator = strchr(choice, ':');
            snprintf(history->choice, sizeof history->choice, "%s",
                     separator ? separator + 1 : choice);
        }
    }
}
