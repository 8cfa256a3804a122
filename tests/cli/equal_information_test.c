/* Compares a bot's request with the screen, in random game states. Both are
 * converted to the same text form, which must be equal. */
#include "support/map_fixture.h"
#include "support/run.h"
#include "support/test.h"

#include "bot/protocol.h"
#include "game/game.h"
#include "grid/heading_name.h"
#include "ui/render/map_view.h"
#include "ui/render/stance.h"
#include "view/event_messages.h"
#include "world/fog.h"

constexpr int CAPTURE_INTERVAL_TICKS = 5;

/* Replays the requests as a bot would. For each, prints the glyph of every
 * known cell, then the actors, then the messages. */
static const char JQ_PROGRAM[] =
    "foreach inputs as $line ({};\n"
    "  .rules = ($line.rules // .rules) | $line.actors[0].player as $player\n"
    "  | .map = (($player.terrain // empty | map(explode)) // .map)\n"
    "  | reduce $player.terrain_changes[] as [$x, $y, $glyph] (.; .map[$y][$x] "
    "= ($glyph | explode[0]));\n"
    "  .rules as $rules\n"
    "  | reduce $line.danger[] as [$x, $y] (.map; .[$y][$x] = 33)\n"
    "  | reduce $line.bolts[] as $bolt (.; .[$bolt.y][$bolt.x] = {E: 45, W: "
    "45, NE: 47, SW: 47, N: 124, S: 124, NW: 92, SE: 92}[$bolt.heading])\n"
    "  | reduce $line.creatures[] as $it (.; .[$it.y][$it.x] = if $it.player "
    "then 64 else $rules.species[$it.species].glyph | explode[0] end)\n"
    "  | (.[] | implode),\n"
    "    ($line.creatures[] | \"\\(.id) \\(.health) \\(.facing) \\(.state == "
    "\"windup\") \\(.state == \"dazed\") \\(.stance == \"hunter\") \\(.ally_of "
    "!= null)\"),\n"
    "    $line.messages[])\n";

struct comparison {
    struct map_fixture fixture;
    struct observer observer;
    struct message_log log;
    FILE *requests, *screens;
    int danger_count, hidden_count, ally_count, bolt_count;
};

/* Cells are two columns wide, so that no badge covers another cell. */
static void print_screen_map(struct comparison *comparison,
                             const struct level *level)
{
    const struct world *world = &level->world;
    const struct camera camera = {.width = world->tiles.width,
                                  .height = world->tiles.height,
                                  .cell_width = 2};
    struct canvas canvas = {.color_count = 256};
    canvas_reset(&canvas, 2 * camera.width, camera.height);
    map_view_draw(&canvas, &(struct map_view){.level = level,
                                              .player = world->players,
                                              .camera = &camera});
    for (int y = 0; y < camera.height; y++) {
        for (int x = 0; x < camera.width; x++) {
            const wchar_t glyph = canvas_get_cell(&canvas, 2 * x, y)->glyph;
            comparison->danger_count += glyph == '!';
            comparison->bolt_count += glyph == '-' || glyph == '|';
            fputc(glyph == ' ' ? '?' : (char)glyph, comparison->screens);
        }
        fputc('\n', comparison->screens);
    }
    canvas_free(&canvas);
}

/* Prints the look-mode description of each actor, sorted by id. */
static void print_screen_actors(struct comparison *comparison,
                                const struct world *world)
{
    for (uint32_t id = 1; id <= world->last_id; id++) {
        const struct actor *actor = world_find_by_id(world, id);
        if (!actor ||
            !fog_get_actor_at(world, world->players, actor->position)) {
            comparison->hidden_count += actor != nullptr;
            continue;
        }
        const char *const booleans[] = {"false", "true"};
        comparison->ally_count += actor_is_ally(world, actor);
        fprintf(comparison->screens, "%u %d %s %s %s %s %s\n", id,
                actor->health, heading_get_name(actor->facing),
                booleans[actor->state == STATE_WINDUP],
                booleans[actor->state == STATE_DAZED],
                booleans[stance_classify(world, world->players, actor) ==
                         STANCE_HUNTER],
                booleans[actor_is_ally(world, actor)]);
    }
}

static void capture_request_and_screen(struct comparison *comparison)
{
    const struct game *game = &comparison->fixture.game;
    const struct world *world = &game->level.world;
    const struct bot_scene scene = game_make_bot_scene(game);
    const struct bot_request_entry entry = {*world_get_first_body(world), 1,
                                            NO_POINT};
    protocol_write_request(comparison->requests, &comparison->observer,
                           &(struct bot_request){&scene, &entry, 1, false});
    print_screen_map(comparison, &game->level);
    print_screen_actors(comparison, world);
    for (int i = 0; i < comparison->log.count; i++)
        if (comparison->log.messages[i].timestamp >
            comparison->log.tick_count - CAPTURE_INTERVAL_TICKS)
            fprintf(comparison->screens, "%s\n",
                    comparison->log.messages[i].text);
}

/* Plays a random world with random keys. */
static void compare_random_game(struct comparison *comparison, uint64_t seed)
{
    static const char glyphs[] =
        "........................................\"\"####+:~=%*0RRZMrbhw";
    struct random random = {seed};
    char text[2048] =
        "bodyhop 1\nspecies human health=250\nlives 99\nmechanics hazards=yes "
        "mercy=yes recruit=follow\ngrid\n";
    char *end = text + strlen(text);
    for (int y = 0; y < 20; y++, *end++ = '\n')
        for (int x = 0; x < 30; x++)
            *end++ = x == 15 && y == 10
                         ? '@'
                         : glyphs[random_get_below(&random, sizeof glyphs - 1)];
    memcpy(end, "end\n", sizeof "end\n");
    map_fixture_load_text(&comparison->fixture, text,
                          format_test_string("seed %d", (int)seed));
    struct game *game = &comparison->fixture.game;
    struct world *world = &game->level.world;
    if (seed % 4)
        fog_enable(world);
    game_notify_changed(game);
    world->players[0].progress.spare_mind =
        (uint8_t)minds_find(&game->registry, &world->rules, "scout");
    for (int tick = 1; tick <= 120 && world_get_first_body(world); tick++) {
        assert_int_equal(
            game_tick(game, make_player_keys(0, (unsigned)random_get_below(
                                                    &random, tick % 20 < 4
                                                                 ? FLAGS_ALL
                                                                 : FLAG_HOP))),
            TICK_DONE);
        observer_update(&comparison->observer, &game->level, &game->registry,
                        game->registry.keyboard_index, true);
        comparison->log.tick_count++;
        log_tick(&comparison->log, &game->level, world->players,
                 &game->registry);
        if (tick % CAPTURE_INTERVAL_TICKS == 0 && world_get_first_body(world))
            capture_request_and_screen(comparison);
    }
    observer_free(&comparison->observer);
    log_free(&comparison->log);
    comparison->log = (struct message_log){};
    game_free(game);
}

static void test_request_equals_screen(void **)
{
    static struct comparison comparison;
    comparison.requests = assert_file_open(fopen("requests", "w"));
    comparison.screens = assert_file_open(fopen("screens", "w"));
    for (uint64_t seed = 1; seed <= 12; seed++)
        compare_random_game(&comparison, seed);
    fclose(comparison.requests);
    fclose(comparison.screens);
    write_text_file("program.jq", JQ_PROGRAM);
    assert_string_equal(
        run_shell(
            "jq -nrf program.jq requests 2>&1 | diff - screens | head -n 20")
            ->output,
        "");
    assert_true(comparison.danger_count && comparison.bolt_count &&
                comparison.hidden_count && comparison.ally_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {RUN_TEST(test_request_equals_screen)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
