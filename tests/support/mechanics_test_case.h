/* The game that the test cases of one program share, and its teardown.
 * Include it last: parameters in later headers would shadow its variables. */
#ifndef TESTS_MECHANICS_TEST_CASE_H
#define TESTS_MECHANICS_TEST_CASE_H

#include "support/mechanics_fixture.h"
#include "support/test.h"

static struct game game;
static struct world *const world = &game.level.world;
static struct player *const player = game.level.world.players;

static int free_fixture(void **)
{
    game_free(&game);
    return 0;
}

#define TEST(name) cmocka_unit_test_teardown(name, free_fixture)

#endif
