/* The pilot under the optional rules: shrines, burnout, plates, hazards and a
 * rival. */
#include "base/file.h"
#include "minds/aim.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

constexpr int MAX_TICKS = 6000;

static struct map_fixture fixture;
static struct game *const game = &fixture.game;
static struct world *const world = &fixture.game.level.world;
static struct player *const player = fixture.game.level.world.players;

static int free_game(void **)
{
    game_free(game);
    return 0;
}

static void load_world(const char *directives, const char *rows)
{
    char *text =
        format_string("bodyhop 1\n%s\ngrid\n%send\n", directives, rows);
    map_fixture_load_text(&fixture, text, "seed 1 mind player=pilot");
    free(text);
}

/* Runs until the game has an outcome, and returns the number of events of
 * `kind` whose subject is the first player's body. */
static int count_events_until_outcome(enum event_kind kind)
{
    int count = 0;
    while (game->level.progress.outcome == OUTCOME_RUNNING &&
           world->tick < MAX_TICKS) {
        fixture_run_tick(game, make_player_keys(0, 0));
        for (int i = 0; i < world->events.count; i++)
            count += world->events.items[i].kind == kind &&
                     world->events.items[i].subject_player == 1;
    }
    return count;
}

static void assert_pilot_wins(void)
{
    assert_int_equal(run_pilot_until_outcome(game, MAX_TICKS), OUTCOME_WON);
}

static void assert_next_aim(const char *expected)
{
    char text[AIM_TEXT_SIZE];
    fixture_run_tick(game, make_player_keys(0, 0));
    aim_describe(&world->rules, &world_get_first_body(world)->memory, text);
    assert_string_equal(text, expected);
}

static void test_pilot_walks_around_other_offers(void **)
{
    load_world(
        "fixture 2,0 group=1 perk=ambush\nfixture 4,0 group=1 perk=long-hop",
        "@.$.$..>\n"
        "........\n");
    assert_next_aim("goes for an offer at the shrine");
    assert_pilot_wins();
    assert_int_equal(player->progress.perks, BIT(PERK_LONG_HOP));
}

static void test_pilot_ignores_empty_shrine(void **)
{
    load_world("", "@.$..>\n......\n");
    assert_pilot_wins();
}

static void test_pilot_replaces_body_before_burnout(void **)
{
    load_world("mechanics burnout=4\nmind human=guard",
               "@..........................h..........>\n"
               ".......................................\n");
    assert_int_equal(count_events_until_outcome(EVENT_HOPPED), 1);
    assert_int_equal(game->level.progress.outcome, OUTCOME_WON);
}

static void test_pilot_keeps_body_that_route_needs(void **)
{
    load_world("mechanics burnout=4\nmind rat=guard",
               "@...........................+>\n"
               ".........................r..##\n");
    assert_int_equal(count_events_until_outcome(EVENT_HOPPED), 0);
    assert_int_equal(game->level.progress.outcome, OUTCOME_WON);
}

static void test_pilot_enters_and_leaves_vault_by_plates(void **)
{
    load_world("", "0.@...>\n"
                   "###[###\n"
                   "###0.*#\n");
    assert_next_aim("goes for the plate of a portcullis");
    assert_pilot_wins();
    assert_int_equal(player->progress.gem_count, 1);
}

/* The robot needs 77 ticks to the portcullis, which stays open for 45. */
static void test_pilot_leaves_guard_on_distant_plate(void **)
{
    load_world("mind rat=guard\nactor robot 2,0\n"
               "spirit spare=guard",
               ".0@.........[.>\n"
               ".r..........###\n");
    assert_pilot_wins();
    const struct actor *ally = world_get_actor_at(world, point_make(1, 0));
    assert_non_null(ally);
    assert_true(actor_is_ally(world, ally));
}

static void test_pilot_fires_at_predator_beside_route(void **)
{
    load_world("mechanics burnout=45\nmind wasp=guard\n"
               "actor robot 0,0\nactor wasp 2,5",
               "@.......>\n"
               ":::::::::\n:::::::::\n:::::::::\n:::::::::\n"
               ".........\n");
    assert_int_equal(count_events_until_outcome(EVENT_KILLED), 1);
    assert_int_equal(game->level.progress.outcome, OUTCOME_WON);
}

/* The rat cannot follow the route of the bird, which is over the chasm. */
static void test_rival_leaves_harmless_body(void **)
{
    load_world("mechanics burnout=45\nmind rat=guard\n"
               "player me=guard\nplayer foe=pilot\n"
               "actor human 0,0\nactor bird 6,1\nspirit foe rival=yes",
               "@:.r.:::.....<\n"
               "::...:@:......\n");
    fixture_run_ticks(game, 0, TICKS_PER_SECOND);
    assert_int_equal(player_get_body(world, &world->players[1])->species, RAT);
}

static void test_pilot_dashes_along_straight_route(void **)
{
    load_world("mind rat=guard", "r.@_..............>\n"
                                 "...################\n");
    assert_true(count_events_until_outcome(EVENT_ACTED) >= 4);
    assert_int_equal(game->level.progress.outcome, OUTCOME_WON);
}

static void test_pilot_does_not_shove_needed_host_into_chasm(void **)
{
    load_world("mechanics hazards=yes\nmind robot=guard", "....#==>\n"
                                                          "@R:.===#\n"
                                                          "....####\n");
    assert_pilot_wins();
}

static void test_pilot_defeats_rival_to_open_exit(void **)
{
    load_world("player me=pilot\nplayer foe=pilot\nactor rat 9,1 "
               "player=2\nspirit foe rival=yes",
               "@*.........<\n"
               "............\n");
    assert_pilot_wins();
    assert_int_equal(world->players[1].body, NO_ACTOR);
    assert_int_equal(
        grid_get_kind(&world->tiles, world_get_first_body(world)->position),
        TILE_EXIT);
}

/* The pilot hops into a faster body unless it sees a predator. */
static void test_pilot_ignores_predator_beyond_its_sight(void **)
{
    for (int sight = 4; sight <= 5; sight++) {
        char directives[128];
        snprintf(directives, sizeof directives,
                 "fog\nmechanics burnout=45\nfixture 14,0\n"
                 "species human sight=%d",
                 sight);
        load_world(directives, "Z....@.r......>\n");
        fixture_run_ticks(game, 0, 1);
        assert_int_equal(player->progress.hop_count, sight < 5);
        game_free(game);
    }
}

/* Each map differs from the first only in what the fog hides. */
static void test_pilot_does_not_know_hidden_goals(void **)
{
    static const char hidden_glyphs[] = ".>*&";
    struct point first_position = NO_POINT;
    for (const char *glyph = hidden_glyphs; *glyph; glyph++) {
        char *rows = format_string("@.....#%c\n......##\n", *glyph);
        load_world("fog", rows);
        free(rows);
        fixture_run_ticks(game, 0, 100);
        const struct actor *body = world_get_first_body(world);
        if (glyph == hidden_glyphs)
            first_position = body->position;
        assert_true(point_is_equal(body->position, first_position));
        assert_int_equal(body->memory.aim, AIM_STROLL);
        assert_int_equal(run_pilot_until_outcome(game, MAX_TICKS),
                         *glyph == '>' || *glyph == '*' ? OUTCOME_STUCK
                                                        : OUTCOME_RUNNING);
        if (glyph[1])
            game_free(game);
    }
}

#define TEST(name) cmocka_unit_test_teardown(name, free_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_pilot_walks_around_other_offers),
        TEST(test_pilot_ignores_empty_shrine),
        TEST(test_pilot_replaces_body_before_burnout),
        TEST(test_pilot_keeps_body_that_route_needs),
        TEST(test_pilot_enters_and_leaves_vault_by_plates),
        TEST(test_pilot_leaves_guard_on_distant_plate),
        TEST(test_pilot_fires_at_predator_beside_route),
        TEST(test_rival_leaves_harmless_body),
        TEST(test_pilot_dashes_along_straight_route),
        TEST(test_pilot_does_not_shove_needed_host_into_chasm),
        TEST(test_pilot_defeats_rival_to_open_exit),
        TEST(test_pilot_ignores_predator_beyond_its_sight),
        TEST(test_pilot_does_not_know_hidden_goals),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
