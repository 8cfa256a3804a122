#include "world/fog.h"

#include "world/mechanics/perk_effects.h"

void fog_enable(struct world *world)
{
    world->has_fog = world->player_count > 0;
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        if (player->remembered.cells)
            continue;
        grid_init(&player->remembered, world->tiles.width, world->tiles.height,
                  TILE_UNSEEN, TILE_WALL);
    }
}

void fog_log_tile_change(const struct world *world, struct player *player,
                         struct point position, int old_kind, int kind)
{
    const uint64_t equivalent_tiles =
        TILES_PASSABLE_BY_ALL & ~(BIT(TILE_EXIT) | BIT(TILE_SHRINE));
    if (!((BIT(old_kind) | BIT(kind)) & ~equivalent_tiles))
        return;
    if (!player->tile_log)
        player->tile_log =
            alloc_zeroed(TILE_LOG_CAPACITY, sizeof *player->tile_log);
    player->tile_log[player->terrain_revision++ % TILE_LOG_CAPACITY] =
        (struct tile_change){grid_get_cell(&world->tiles, position),
                             (uint8_t)old_kind};
}

void fog_reveal_tile(struct world *world, struct point position)
{
    const int cell = grid_get_cell(&world->tiles, position);
    for (int i = 0; world->has_fog && i < world->player_count; i++)
        world->players[i].remembered.cells[cell] = world->tiles.cells[cell];
}

static void remember_tile(const struct world *world, struct player *player,
                          struct point position)
{
    const int cell = grid_get_cell(&world->tiles, position);
    const uint8_t kind = world->tiles.cells[cell];
    uint8_t *remembered = &player->remembered.cells[cell];
    if (*remembered != kind) {
        fog_log_tile_change(world, player, position, *remembered, kind);
        *remembered = kind;
    }
}

static void remember_cell(const struct world *world, struct player *player,
                          struct point position)
{
    remember_tile(world, player, position);
    const struct actor *actor = world_get_actor_at(world, position);
    if (actor && !world_is_player(world, actor))
        player->last_seen[actor->species] = position;
}

static void remember_view(const struct world *world, struct player *player,
                          const struct fov *fov)
{
    for (int species = 0; species < world->rules.species_count; species++)
        if (point_is_valid(player->last_seen[species]) &&
            fov_contains(fov, player->last_seen[species]))
            player->last_seen[species] = NO_POINT;

    uint64_t rows[FOV_ROW_COUNT];
    fov_get_rows(fov, rows);
    /* A view ends at the border, whose cells are remembered from the start. */
    const uint8_t *tiles = world->tiles.cells;
    const uint8_t *remembered = player->remembered.cells;
    const int32_t *occupants = world->occupants;
    const int left = fov->origin.x - FOV_CENTER;
    for (int dy = -fov->radius, radius = fov->radius; dy <= radius; dy++) {
        uint64_t bits = rows[FOV_CENTER + dy];
        if (!bits)
            continue;
        const int y = fov->origin.y + dy;
        const int start = grid_get_cell(&world->tiles, point_make(left, y));
        for (; bits; bits &= bits - 1) {
            const int bit = __builtin_ctzll(bits);
            if (remembered[start + bit] != tiles[start + bit] ||
                occupants[start + bit])
                remember_cell(world, player, point_make(left + bit, y));
        }
    }
}

static void update_fov(struct world *world, const struct player *player,
                       struct fov *fov, const struct actor *viewer)
{
    fov_update(fov, &world->transparency, viewer->position,
               actor_get_species(world, viewer)->sight_radius);
    for (int i = 0; world->has_fog && i < world->player_count; i++)
        if (players_are_friends(world, i + 1, player_get_number(world, player)))
            remember_view(world, &world->players[i], fov);
}

/* Returns the ally of `player` with the highest id up to `max_id`, or
 * nullptr. */
static const struct actor *find_ally(const struct world *world,
                                     const struct player *player,
                                     uint32_t max_id)
{
    const int number = player_get_number(world, player);
    const struct actor *best = nullptr;
    for (int i = 0; world->may_have_allies && i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        if (actor->player_number == number && i != player->body &&
            actor->id <= max_id && (!best || actor->id > best->id))
            best = actor;
    }
    return best;
}

/* Shrines and exits with a fixture are known without being in view. */
static void remember_landmarks(const struct world *world, struct player *player)
{
    for (int i = 0; world->has_fog && i < world->fixtures.count; i++) {
        const struct point position = world->fixtures.items[i].position;
        if (mask_has(TILES_LANDMARK, grid_get_kind(&world->tiles, position)))
            remember_tile(world, player, position);
    }
}

/* Returns true if `cell` and its eight neighbors are all walls. */
static bool is_solid_rock(const struct grid *tiles, int cell)
{
    for (int heading = 0; heading < HEADING_COUNT; heading++)
        if (tiles->cells[cell + tiles->offsets[heading]] != TILE_WALL)
            return false;
    return tiles->cells[cell] == TILE_WALL;
}

/* Fills only unseen cells, so a repetition after a load changes nothing. */
static void remember_map(const struct world *world, struct player *player)
{
    for (int cell = 0; cell < (int)grid_get_cell_count(&world->tiles); cell++)
        if (player->remembered.cells[cell] == TILE_UNSEEN &&
            !is_solid_rock(&world->tiles, cell))
            remember_tile(world, player,
                          grid_get_position(&world->tiles, cell));
    player->has_map = true;
}

/* The flood's latest column is known without being in view. */
static void remember_flood(const struct world *world, struct player *player)
{
    for (int y = 0; y < world->tiles.height; y++) {
        const struct point position = point_make(world->flood_column - 1, y);
        if (grid_contains(&world->tiles, position) &&
            grid_get_kind(&player->remembered, position) != TILE_UNSEEN)
            remember_tile(world, player, position);
    }
}

/* Updates the remembered gems that PERK_MAGNET has taken out of sight. */
static void forget_attracted_gems(const struct world *world,
                                  struct player *player, struct point center)
{
    struct point gems[MAGNET_CELL_COUNT];
    const int count = list_attracted_gems(&player->remembered, center, gems);
    for (int i = 0; i < count; i++)
        remember_tile(world, player, gems[i]);
}

void fog_update_view(struct world *world, struct player *player)
{
    const struct actor *body = player_get_body(world, player);
    if (!body)
        return;
    player->ally_fov_count = 0;
    for (uint32_t max_id = UINT32_MAX;
         player->ally_fov_count < SHARED_FOV_MAX;) {
        const struct actor *ally = find_ally(world, player, max_id);
        if (!ally)
            break;
        if (!player->ally_fovs)
            player->ally_fovs =
                alloc_zeroed(SHARED_FOV_MAX, sizeof(struct fov));
        update_fov(world, player, &player->ally_fovs[player->ally_fov_count++],
                   ally);
        max_id = ally->id - 1;
    }
    update_fov(world, player, &player->fov, body);
    remember_landmarks(world, player);
    if (world->has_fog && player_has_perk(player, PERK_MAGNET))
        forget_attracted_gems(world, player, body->position);
    if (world->has_fog && world->mechanics.is_map_known && !player->has_map)
        remember_map(world, player);
    if (world->has_fog && world->flood_column)
        remember_flood(world, player);
}
