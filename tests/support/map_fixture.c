#include "map_fixture.h"
#include "test.h"

#include "level/hash.h"
#include "mapfile/native/writer.h"
#include "support/world_fixture.h"

#include <string.h>

static bool load_source(struct map_fixture *fixture,
                        const struct source *source, const char *options)
{
    struct game *game = &fixture->game;
    struct settings settings;
    struct setting_text deferred[16];
    char words[256];
    game_init(game);
    settings_init(&settings);
    settings.deferred = deferred;
    snprintf(words, sizeof words, "%s", options ? options : "");
    for (const char *name = strtok(words, " "); name;
         name = strtok(nullptr, " ")) {
        const char *value = strtok(nullptr, " ");
        assert_in_range(settings.deferred_count, 0, COUNT_OF(deferred) - 1);
        if (strchr(value, '='))
            deferred[settings.deferred_count++] =
                (struct setting_text){name, value};
        else
            assert_true(settings_apply(&settings, name, value,
                                       get_builtin_rules(), &game->registry,
                                       &fixture->error));
    }
    if (!load_level(&game->level, &fixture->report,
                    &(struct load_request){.source = source,
                                           .registry = &game->registry,
                                           .options = &settings,
                                           .default_seed = 1},
                    &fixture->error))
        return false;
    game_notify_changed(game);
    return true;
}

bool map_fixture_try_load(struct map_fixture *fixture, const char *text,
                          size_t size, const char *options)
{
    return load_source(
        fixture, &(struct source){.name = "map", .text = text, .size = size},
        options);
}

void map_fixture_load_text(struct map_fixture *fixture, const char *text,
                           const char *options)
{
    if (!map_fixture_try_load(fixture, text, strlen(text), options))
        fail_msg("map load failed: %s\ninput:\n%.900s", fixture->error.message,
                 text);
}

void map_fixture_load_map(struct map_fixture *fixture, const char *map_name,
                          const char *options)
{
    struct source source;
    if (!source_open(&source, map_name, &fixture->error) ||
        !load_source(fixture, &source, options))
        fail_msg("cannot load map %s: %s", map_name, fixture->error.message);
    source_free(&source);
}

void assert_load_fails(const char *text, const char *options,
                       const char *expected_error)
{
    struct map_fixture fixture;
    if (map_fixture_try_load(&fixture, text, strlen(text), options))
        fail_msg("map load succeeded, expected error \"%s\":\n%.500s",
                 expected_error, text);
    else if (!strstr(fixture.error.message, expected_error))
        fail_msg("error message \"%s\" does not contain \"%s\"",
                 fixture.error.message, expected_error);
}

char *serialize_level(const struct game *game, bool with_checksum)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    (with_checksum ? write_level_with_checksum
                   : write_level)(file, &game->level, &game->registry);
    fclose(file);
    return text;
}

void map_fixture_save_and_reload(struct map_fixture *fixture)
{
    const uint64_t hash = level_hash(&fixture->game.level);
    char *text = serialize_level(&fixture->game, false);
    game_free(&fixture->game);
    map_fixture_load_text(fixture, text, nullptr);
    free(text);
    assert_int_equal(level_hash(&fixture->game.level), hash);
}

int run_pilot_until_outcome(struct game *game, int max_ticks)
{
    actor_set_mind(world_get_first_body(&game->level.world),
                   game->registry.pilot_index);
    while (max_ticks-- && game->level.progress.outcome == OUTCOME_RUNNING)
        fixture_run_tick(game, make_player_keys(0, 0));
    return game->level.progress.outcome;
}
