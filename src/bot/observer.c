#include "bot/observer.h"

#include "view/event_messages.h"
#include "view/hints.h"
#include "world/fog.h"

#include <stdlib.h>

static void reset_player(struct player_observer *state)
{
    log_free(&state->log);
    free(state->sent_tiles);
    *state = (struct player_observer){};
}

void observer_free(struct observer *observer)
{
    for (int i = 0; i < PLAYER_MAX; i++)
        reset_player(&observer->players[i]);
    free(observer->sight_stamps);
    free(observer->listed_players.items);
    *observer = (struct observer){};
}

void observer_invalidate(struct observer *observer)
{
    observer->is_level_sent = false;
    free(observer->sight_stamps);
    observer->sight_stamps = nullptr;
    for (int i = 0; i < PLAYER_MAX; i++) {
        free(observer->players[i].sent_tiles);
        observer->players[i].sent_tiles = nullptr;
        observer->players[i].hint_index = -1;
    }
}

static void log_new_hints(struct player_observer *state,
                          const struct level *level,
                          const struct player *player, bool is_level_start)
{
    const int index = hints_find_nearest(level, player, is_level_start);
    const char *texts[HINTS_MAX];
    const int count =
        index == state->hint_index ? 0 : hints_get_texts(level, index, texts);
    for (int i = 0; i < count; i++)
        log_add(&state->log, STYLE_HINT, "%s", texts[i]);
    state->hint_index = index;
}

void observer_update(struct observer *observer, const struct level *level,
                     const struct mind_registry *registry, int mind_index,
                     bool is_new_tick)
{
    const struct world *world = &level->world;
    for (int i = 0; i < PLAYER_MAX; i++) {
        const struct player *player = &world->players[i];
        struct player_observer *state = &observer->players[i];
        if (i >= world->player_count ||
            player_get_mind(world, player) != mind_index) {
            if (state->is_active)
                reset_player(state);
            continue;
        }
        if (player->body != NO_ACTOR)
            state->last_body = *player_get_body(world, player);
        if (!state->is_active) {
            state->is_active = true;
            state->hint_index = -1;
            log_goals(&state->log, world);
            log_new_hints(state, level, player, true);
        }
        if (is_new_tick) {
            state->log.tick_count++;
            log_tick(&state->log, level, player, registry);
            log_new_hints(state, level, player,
                          world_has_event(world, EVENT_LEVEL));
        }
    }
}

void observer_clear_sight(struct observer *observer, const struct world *world)
{
    observer->listed_players.count = 0;
    if (observer->sight_stamps && ++observer->stamp)
        return;
    free(observer->sight_stamps);
    observer->sight_stamps =
        alloc_zeroed(grid_get_cell_count(&world->tiles), 1);
    observer->stamp = 1;
}

static bool is_on_screen(const struct player_observer *state,
                         struct point position)
{
    return abs(position.x - state->last_body.position.x) <= SCREEN_RADIUS_X &&
           abs(position.y - state->last_body.position.y) <= SCREEN_RADIUS_Y;
}

bool observer_knows_tile(const struct observer *observer,
                         const struct world *world, struct point position)
{
    for (int i = 0; i < observer->listed_players.count; i++) {
        const int index = observer->listed_players.items[i];
        if (is_on_screen(&observer->players[index], position) &&
            grid_contains(&world->tiles, position) &&
            grid_get_kind(fog_get_tiles(world, &world->players[index]),
                          position) != TILE_UNSEEN)
            return true;
    }
    return false;
}

bool observer_can_see(const struct observer *observer,
                      const struct world *world, struct point position)
{
    if (!grid_contains(&world->tiles, position))
        return false;
    for (int i = 0; i < observer->listed_players.count; i++) {
        const int index = observer->listed_players.items[i];
        if (is_on_screen(&observer->players[index], position) &&
            fog_is_visible(world, &world->players[index], position))
            return true;
    }
    return observer->sight_stamps[grid_get_cell(&world->tiles, position)] ==
           observer->stamp;
}
