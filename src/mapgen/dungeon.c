/* Generates candidate levels until the reachability search accepts one. */
#include "mapgen/dungeon.h"

#include "base/file.h"
#include "mapgen/dungeon_carve.h"
#include "mapgen/dungeon_fixtures.h"
#include "mapgen/dungeon_gated_graph.h"
#include "mapgen/dungeon_hosts.h"
#include "mapgen/dungeon_mechanics.h"
#include "mapgen/dungeon_modifiers.h"
#include "mapgen/dungeon_open_graph.h"
#include "minds/reachability.h"

#include "world/fog.h"
#include "world/spirit.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

/* Most attempts end in the room graph, within microseconds. */
constexpr int MAX_ATTEMPTS = 1'000'000;
/* Selects a random stream that differs from that of any depth. */
constexpr int SET_PIECE_STREAM = 22;

/* Assigns the themes their set pieces in order, so that none is repeated in one
 * dungeon unless a theme has no other left. Sets the one of `theme` in
 * `layout`, and the mask of those that no theme has. */
static void choose_set_pieces(struct dungeon_layout *layout, uint64_t seed,
                              int theme)
{
    struct random random = {hash_combine(seed, SET_PIECE_STREAM)};
    uint64_t unused = BIT(SET_PIECE_COUNT) - 1;
    for (int other = THEME_CELLARS; other < THEME_COUNT; other++) {
        const uint64_t mask = dungeon_get_theme((enum theme)other)->set_pieces;
        const int index =
            random_choose_bit(&random, mask & unused ? mask & unused : mask);
        unused &= ~BIT(index);
        if (other == theme)
            layout->set_piece = &set_pieces[index];
    }
    layout->spare_set_pieces = unused;
}

/* Returns the mask of two strong predators, of which one is of the theme. */
static uint64_t choose_raiders(struct dungeon_layout *layout)
{
    uint64_t candidates = 0;
    for (int species = 0; species < layout->rules->species_count; species++)
        if (layout->rules->species[species].is_strong)
            candidates |= BIT(species) & ~SPECIES_PASSING_ALL_GATES;
    int first = dungeon_choose_predator(layout);
    while (!mask_has(candidates, first))
        first = dungeon_choose_predator(layout);
    return BIT(first) |
           BIT(random_choose_bit(&layout->random, candidates & ~BIT(first)));
}

static bool can_reach_exit(const struct level *level, int species,
                           const struct spatial_index *hosts)
{
    const struct reachability_result result = reachability_search(
        &(struct reachability_query){.rules = &level->world.rules,
                                     .tiles = &level->world.tiles,
                                     .hosts = hosts,
                                     .start = level->progress.entrance,
                                     .species = species,
                                     .avoids_melee = true,
                                     .goal_tiles = BIT(TILE_EXIT)});
    free(result.reached_species);
    return result.is_found;
}

/* Returns true if every arriving species can reach an exit, and under
 * QUEST_GATES needs a hop to do so, unless it passes all gates. One search
 * proves the former, since every species can walk to the harmless hosts of the
 * entrance room. */
static bool is_solvable(const struct dungeon_layout *layout,
                        const struct level *level, int depth)
{
    for (int species = 0;
         !layout_is_open(layout) && species < layout->rules->species_count;
         species++)
        if ((depth > 1 || species == HUMAN) &&
            !mask_has(SPECIES_PASSING_ALL_GATES, species) &&
            can_reach_exit(level, species, nullptr))
            return false;
    struct spatial_index hosts;
    index_all_hosts(&hosts, &level->world);
    const bool is_valid = can_reach_exit(
        level, __builtin_ctzll(layout->rooms[0].nest_species), &hosts);
    spatial_index_free(&hosts);
    return is_valid;
}

static bool try_generate_level(struct level *level,
                               struct dungeon_layout *layout,
                               const struct dungeon_request *request,
                               const struct route *route,
                               const struct ruleset *rules,
                               const struct mind_registry *registry)
{
    const struct destination *destination = &route->levels[request->depth - 1];
    const bool has_graph = layout_is_open(layout)
                               ? layout_generate_open_graph(layout)
                               : layout_generate_gated_graph(layout);
    if (!has_graph || !dungeon_assign_nests(layout))
        return false;
    struct grid tiles;
    struct grid region_labels;
    if (!dungeon_carve(layout, &tiles, &region_labels)) {
        grid_free(&tiles);
        grid_free(&region_labels);
        return false;
    }
    level_init(level, rules, tiles, request->seed, registry);
    level->progress.quest = destination->quest;
    level->progress.modifier = destination->modifier;
    level->progress.entrance = layout->rooms[0].anchor;
    level_add_player(level, level->world.players, HUMAN,
                     level->progress.entrance, registry->keyboard_index);
    struct populate_context context = {layout, level, registry, &region_labels,
                                       false};
    dungeon_place_exits(&context, route->exits, route->exit_count,
                        &request->owner);
    dungeon_place_shrine(&context, destination->theme, &request->owner);
    dungeon_place_plates(&context);
    dungeon_populate(&context);
    dungeon_set_mechanics(&context);
    grid_free(&region_labels);
    if (!context.has_failed && is_solvable(layout, level, request->depth))
        return true;
    level_free(level);
    return false;
}

static void add_trait_hint(struct level *level, const struct level_trait *trait)
{
    VECTOR_PUSH(level->annotations) =
        (struct annotation){ANNOTATION_HINT, NO_POINT,
                            format_string("%c%s: %s.", toupper(*trait->name),
                                          trait->name + 1, trait->description)};
}

static void add_hints(struct level *level, const struct dungeon_layout *layout)
{
    const struct progress *progress = &level->progress;
    if (progress->quest == QUEST_GATES)
        VECTOR_PUSH(level->annotations) = (struct annotation){
            ANNOTATION_HINT, NO_POINT, alloc_string(layout->theme->hint)};
    else
        add_trait_hint(level, &quest_definitions[progress->quest]);
    if (progress->modifier)
        add_trait_hint(level, &modifier_definitions[progress->modifier]);
    if (progress->depth > 1 && layout->depth->fury > layout->depth[-1].fury)
        level_add_annotation(
            level, (struct annotation){ANNOTATION_HINT, NO_POINT,
                                       "From here on, every predator hits one "
                                       "point harder than before."});
}

/* Gives the players a bearing on each required gate, and on the nests nearby
 * whose members pass it. */
static void reveal_gates(struct world *world,
                         const struct dungeon_layout *layout)
{
    for (int i = 0; i < layout->link_count; i++) {
        const struct room_link *link = &layout->links[i];
        if (link->kind != LINK_SHORT && link->kind != LINK_LONG)
            continue;
        fog_reveal_tile(world, link->border);
        for (int j = 0; j < world->nests.count; j++) {
            const struct nest *nest = &world->nests.items[j];
            if (point_is_within(nest->position, link->border,
                                3 * SLOT_WIDTH / 2) &&
                mask_has(world->rules.species[nest->species].passable_tiles,
                         link->tile))
                fog_reveal_tile(world, nest->position);
        }
        for (int heading = 0; heading < HEADING_COUNT; heading++)
            fog_reveal_tile(world, point_step(link->border, heading));
    }
}

static void start_game(struct level *level, const struct dungeon_layout *layout,
                       const struct dungeon_request *request,
                       const struct route *route)
{
    struct progress *progress = &level->progress;
    progress->depth = request->depth;
    progress->skipped_levels = request->depth - 1;
    progress->last_depth = DUNGEON_DEPTHS;
    progress->difficulty = (uint8_t)request->difficulty;
    for (int i = 0; i < request->depth; i++)
        if (theme_is_selectable(route->levels[i].theme))
            progress->themes[i] = route->levels[i].theme;
    level->title = format_string(
        "The %s", theme_names[level_get_theme(level, request->depth)]);

    add_hints(level, layout);

    struct world *world = &level->world;
    if (world->mechanics.seal_gem_count || world->mechanics.seal_defeat_count)
        dungeon_seal_exits(world);
    world->players[0].progress.lives = layout->difficulty->life_count;
    history_add_body(&progress->history[request->depth - 1],
                     world->rules.species[HUMAN].glyph);
    world->events.count = 0;
    fog_enable(world);
    reveal_gates(world, layout);
    update_player_views(world);
}

void dungeon_generate(struct level *level,
                      const struct dungeon_request *request,
                      const struct mind_registry *registry)
{
    assert(request->depth >= 1 && request->depth <= DUNGEON_DEPTHS);
    assert(request->difficulty >= 1 && request->difficulty <= DIFFICULTY_MAX);
    struct ruleset rules;
    ruleset_init(&rules);

    const struct route route =
        dungeon_choose_route(request->seed, request->themes, request->depth);
    const struct destination destination = route.levels[request->depth - 1];
    const enum theme theme = destination.theme;
    struct dungeon_layout layout = {
        .rules = &rules,
        .theme = dungeon_get_theme(theme),
        .depth = &dungeon_tuning.depths[request->depth - 1],
        .difficulty = &dungeon_tuning.difficulties[request->difficulty - 1],
        .quest = &dungeon_tuning.quests[destination.quest],
        .modifier = &dungeon_tuning.modifiers[destination.modifier],
        .has_rival =
            destination.quest == QUEST_DUEL || request->depth == DUNGEON_DEPTHS,
        .random = {hash_combine(
            hash_combine(request->seed, (uint64_t)request->depth), theme)}};
    layout.size =
        layout_is_open(&layout) ? layout.quest->size : layout.depth->size;
    layout.raiders =
        destination.quest == QUEST_SIEGE ? choose_raiders(&layout) : 0;
    choose_set_pieces(&layout, request->seed, theme);
    layout.is_set_piece_mirrored = layout_roll_percent(&layout, 50);
    struct ruleset level_rules = rules;
    dungeon_modify_species(&level_rules, &layout);
    for (int attempt = 1; !try_generate_level(level, &layout, request, &route,
                                              &level_rules, registry);
         attempt++) {
        /* Unreachable unless the built-in tables are inconsistent. */
        if (attempt == MAX_ATTEMPTS) {
            fprintf(stderr,
                    "bodyhop: no valid level for seed %" PRIu64
                    " at depth %d in %d attempts\n",
                    request->seed, request->depth, attempt);
            abort();
        }
    }
    start_game(level, &layout, request, &route);
}
