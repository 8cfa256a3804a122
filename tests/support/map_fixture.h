/* Loads maps from strings or by name, for tests of the parsers and built-in
 * maps. */
#ifndef TESTS_MAP_FIXTURE_H
#define TESTS_MAP_FIXTURE_H

#include "game/game.h"
#include "mapfile/load.h"

struct map_fixture {
    struct game game;
    struct load_report report;
    struct error error;
};

/* options is nullptr or space-separated setting names and values, such as "seed
 * 3 spawn rat=2". The source is named "map" in errors. On success the caller
 * frees fixture->game. */
bool map_fixture_try_load(struct map_fixture *fixture, const char *text,
                          size_t size, const char *options);

/* These fail the test if the map does not load. */
void map_fixture_load_text(struct map_fixture *fixture, const char *text,
                           const char *options);
void map_fixture_load_map(struct map_fixture *fixture, const char *map_name,
                          const char *options);

/* Asserts that loading text fails with an error that contains
 * expected_error. */
void assert_load_fails(const char *text, const char *options,
                       const char *expected_error);

/* Returns the world file of game. The caller frees it. */
char *serialize_level(const struct game *game, bool with_checksum);

/* Replaces fixture->game with a copy loaded from its world file, and asserts
 * that the hash is unchanged. */
void map_fixture_save_and_reload(struct map_fixture *fixture);

/* Runs the pilot until the game has an outcome or max_ticks elapse. Returns the
 * outcome. */
int run_pilot_until_outcome(struct game *game, int max_ticks);

#endif
