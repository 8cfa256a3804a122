#include "fuzz.h"

#include "batch/check.h"
#include "game/campaign_play.h"
#include "level/hash.h"

constexpr int MAX_CELLS = 1 << 14;
constexpr int TICK_COUNT = 16;

static bool load_game(struct game *game, struct load_report *report,
                      const char *text, size_t size)
{
    const struct source source = {.name = "fuzz", .text = text, .size = size};
    struct error error;
    struct settings settings;
    settings_init(&settings);
    game_init(game);
    return campaign_load(&game->campaign, &game->level, report,
                         &(struct load_request){.source = &source,
                                                .registry = &game->registry,
                                                .options = &settings},
                         &error);
}

static void run_ticks(struct game *game)
{
    game_notify_changed(game);
    for (unsigned tick = 0; tick < TICK_COUNT; tick++)
        while (game_tick(game, make_player_keys(0, tick * 11 & FLAGS_ALL)) ==
               TICK_PENDING)
            continue;
}

static void check_round_trip(struct game *game,
                             const struct load_report *report)
{
    struct game copy;
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    (void)check_print_report(file, "fuzz", &game->level, report);
    REQUIRE(fseek(file, 0, SEEK_SET) == 0);
    run_ticks(game);
    game_write(file, game, &game->level, true);
    fclose(file);
    REQUIRE(load_game(&copy, &(struct load_report){}, text, size));
    run_ticks(game);
    run_ticks(&copy);
    REQUIRE(level_hash(&game->level) == level_hash(&copy.level));
    game_free(&copy);
    free(text);
}

void fuzz_level(const char *text, size_t size)
{
    struct game game;
    struct load_report report;
    if (load_game(&game, &report, text, size) &&
        grid_get_cell_count(&game.level.world.tiles) <= MAX_CELLS)
        check_round_trip(&game, &report);
    game_free(&game);
}
