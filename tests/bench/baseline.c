/* The baseline for crowd throughput: one controller call per actor, and moves
 * applied in array order, with no fairness, terrain, speeds or events. Prints
 * successful moves per CPU second.
 *
 * The ratios in README are valid only while run_ticks() stays unchanged. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FLAG_UP = 1, FLAG_DOWN = 2, FLAG_LEFT = 4, FLAG_RIGHT = 8 };

constexpr int MAX_SIDE = 8192;
constexpr int32_t WALL = -1;

struct actor {
    int x, y;
    unsigned flags;
    void (*mind)(struct actor *);
};

/* Marsaglia's xorshift64. */
static uint32_t get_random_bits(void)
{
    static uint64_t state = 88172645463325252U;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return (uint32_t)(state >> 32);
}

static void set_random_flags(struct actor *actor)
{
    actor->flags = get_random_bits() & 15;
}

/* Returns text as an integer; exits unless it is in [min, max]. */
static int parse_argument(const char *name, const char *text, int min, int max)
{
    char *end;
    const long value = strtol(text, &end, 10);
    if (*end || value < min || value > max) {
        fprintf(stderr, "baseline: %s=%s is not an integer from %d to %d\n",
                name, text, min, max);
        exit(2);
    }
    return (int)value;
}

/* Each cell of occupants is 0, WALL, or an actor's index plus 1. */
static void populate_map(int32_t *occupants, int side, struct actor *actors,
                         int actor_count)
{
    for (int i = 0; i < side; i++) {
        const int row_start = i * side;
        occupants[i] = occupants[(side - 1) * side + i] = WALL;
        occupants[row_start] = occupants[row_start + side - 1] = WALL;
    }
    for (int i = 0; i < actor_count;) {
        const int x = (int)(get_random_bits() % (unsigned)side);
        const int y = (int)(get_random_bits() % (unsigned)side);
        if (!occupants[y * side + x]) {
            actors[i] = (struct actor){x, y, 0, set_random_flags};
            occupants[y * side + x] = ++i;
        }
    }
}

/* Returns the number of successful moves. */
static long run_ticks(int32_t *occupants, int side, struct actor *actors,
                      int actor_count, int tick_count)
{
    long move_count = 0;
    for (int tick = 0; tick < tick_count; tick++) {
        for (int i = 0; i < actor_count; i++)
            actors[i].mind(&actors[i]);
        for (int i = 0; i < actor_count; i++) {
            struct actor *actor = &actors[i];
            const int x = actor->x + !!(actor->flags & FLAG_RIGHT) -
                          !!(actor->flags & FLAG_LEFT);
            const int y = actor->y + !!(actor->flags & FLAG_DOWN) -
                          !!(actor->flags & FLAG_UP);
            if (occupants[y * side + x])
                continue;
            occupants[actor->y * side + actor->x] = 0;
            occupants[y * side + x] = i + 1;
            actor->x = x;
            actor->y = y;
            move_count++;
        }
    }
    return move_count;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: baseline SIDE ACTORS TICKS\n", stderr);
        return 2;
    }
    const int side = parse_argument("SIDE", argv[1], 4, MAX_SIDE);
    const int actor_count =
        parse_argument("ACTORS", argv[2], 1, (side - 2) * (side - 2) / 2);
    const int tick_count = parse_argument("TICKS", argv[3], 1, INT32_MAX);
    int32_t *occupants = calloc((size_t)side * (size_t)side, sizeof *occupants);
    struct actor *actors = calloc((size_t)actor_count, sizeof *actors);
    if (!occupants || !actors) {
        perror("baseline: calloc");
        exit(EXIT_FAILURE);
    }
    populate_map(occupants, side, actors, actor_count);

    const clock_t start = clock();
    const long move_count =
        run_ticks(occupants, side, actors, actor_count, tick_count);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("%.0f\n", (double)move_count / seconds);
    free(occupants);
    free(actors);
    return EXIT_SUCCESS;
}
