/* The pilot on seeded random maps of mixed terrain and actors. */
#include "minds/aim.h"
#include "minds/solvability.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <inttypes.h>
#include <string.h>

constexpr int MAP_COUNT = 2000;
constexpr int MIN_WIDTH = 8;
constexpr int MAX_WIDTH = 24;
constexpr int MIN_HEIGHT = 5;
constexpr int MAX_HEIGHT = 12;
constexpr int MAX_ACTOR_COUNT = 8;
constexpr int MAX_TICKS = 30'000;
constexpr int MAP_TEXT_SIZE = (MAX_WIDTH + 1) * MAX_HEIGHT + 1;

static char choose_glyph(struct random *random, const char *glyphs)
{
    return glyphs[random_get_below(random, (int)strlen(glyphs))];
}

/* 10% to 45% of the cells are obstacles, of which half are walls. */
static void generate_map(uint64_t seed, char text[MAP_TEXT_SIZE])
{
    struct random random = {random_mix(seed)};
    const int width =
        MIN_WIDTH + random_get_below(&random, MAX_WIDTH - MIN_WIDTH + 1);
    const int height =
        MIN_HEIGHT + random_get_below(&random, MAX_HEIGHT - MIN_HEIGHT + 1);
    const int obstacle_percent = 10 + random_get_below(&random, 36);
    const int length = (width + 1) * height;
    for (int i = 0; i < length; i++) {
        const bool is_obstacle =
            random_get_below(&random, 100) < obstacle_percent;
        text[i] = choose_glyph(&random, i % (width + 1) == width ? "\n"
                                        : is_obstacle
                                            ? "#######+_:~=^%"
                                            : "....................\"\"\"'*");
    }
    text[length] = '\0';
    const int actor_count = 1 + random_get_below(&random, MAX_ACTOR_COUNT);
    for (int placed_count = 0; placed_count < actor_count + 2;) {
        const int index = random_get_below(&random, length);
        if (!strchr("@>\n", text[index])) {
            text[index] =
                choose_glyph(&random, placed_count == 0   ? "@"
                                      : placed_count == 1 ? ">"
                                                          : "hrbRfZM");
            placed_count++;
        }
    }
}

static void test_pilot_rarely_fails_to_finish_winnable_maps(void **)
{
    int unfinished_count = 0;
    int won_count = 0;
    uint64_t seed = 0;
    for (int map_count = 0; map_count < MAP_COUNT; seed++) {
        char text[MAP_TEXT_SIZE];
        struct game game;
        struct world *world = &game.level.world;
        const struct progress *progress = &game.level.progress;
        generate_map(seed, text);
        fixture_init_game(&game, text, nullptr);
        world->seed = seed;
        if (check_solvability(world, world->players).is_solvable) {
            map_count++;
            actor_set_mind(world_get_first_body(world),
                           game.registry.pilot_index);
            while (progress->outcome == OUTCOME_RUNNING &&
                   world->tick < MAX_TICKS) {
                fixture_run_tick(&game, make_player_keys(0, 0));
            }
            won_count += progress->outcome == OUTCOME_WON;
            if (!game_is_over(&game)) {
                char aim[AIM_TEXT_SIZE];
                aim_describe(&world->rules,
                             &world_get_first_body(world)->memory, aim);
                print_message("seed %" PRIu64 ", tick %d: the pilot %s\n", seed,
                              world->tick, aim);
                unfinished_count++;
            }
        }
        game_free(&game);
    }
    print_message("of %d maps: %d won, %d unfinished\n", MAP_COUNT, won_count,
                  unfinished_count);
    assert_true(unfinished_count < MAP_COUNT / 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pilot_rarely_fails_to_finish_winnable_maps),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
