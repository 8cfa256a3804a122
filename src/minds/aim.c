#include "minds/aim.h"

#include <stdio.h>

static const struct aim_description {
    const char *text;
    bool has_subject, has_obstacle;
} descriptions[AIM_COUNT] = {
    [AIM_NONE] = {.text = ""},
    [AIM_ROAM] = {.text = "roams"},
    [AIM_REST] = {.text = "rests"},
    [AIM_HOME] = {.text = "goes back to its nest"},
    [AIM_GRAZE] = {.text = "seeks grass"},
    [AIM_FLOCK] = {.text = "joins the flock"},
    [AIM_PATROL] = {.text = "walks its beat"},
    [AIM_BASK] = {.text = "basks"},
    [AIM_LURK] = {.text = "lies in wait"},
    [AIM_FLEE] = {.text = "flees a ", .has_subject = true},
    [AIM_CHASE] = {.text = "chases a ", .has_subject = true},
    [AIM_SCARE] = {.text = "scares a ", .has_subject = true},
    [AIM_STROLL] = {.text = "has no goal here, and explores"},
    [AIM_EXPLORE] = {.text = "explores"},
    [AIM_GEM] = {.text = "goes for a gem"},
    [AIM_EXIT] = {.text = "heads for the exit"},
    [AIM_CLEAR] = {.text = "clears a way for another body"},
    [AIM_DETOUR] = {.text = "takes the long way round"},
    [AIM_HOST] = {"needs a ", true, true},
    [AIM_FRESH_HOST] = {.text = "trades its body for a ", .has_subject = true},
    [AIM_SHRINE] = {.text = "goes for an offer at the shrine"},
    [AIM_PLATE] = {.text = "goes for the plate of a portcullis"},
    [AIM_WAIT_NEAR_EXIT] = {.text = "waits near the exit"},
    [AIM_DUEL] = {.text = "attacks a ", .has_subject = true},
    [AIM_WAIT] = {.text = "waits for a way to open"},
    [AIM_NO_ROUTE] = {.text = "is stuck: no body can reach the goal from here"},
    [AIM_NO_HOST] = {"is stuck: it cannot get a ", true, true},
    [AIM_BLOCKED] = {.text = "is stuck: creatures block the only way"},
    [AIM_FOLLOW] = {.text = "keeps close"},
    [AIM_ECHO] = {.text = "repeats each move"},
    [AIM_GUARD] = {.text = "holds its ground"},
    [AIM_LURE] = {.text = "draws enemies away"},
    [AIM_FETCH] = {.text = "fetches a gem"},
    [AIM_SCOUT] = {.text = "scouts"},
    [AIM_FIGHT] = {.text = "fights a ", .has_subject = true},
};

void aim_describe(const struct ruleset *rules, const struct mind_state *memory,
                  char text[AIM_TEXT_SIZE])
{
    const struct aim_description *description =
        &descriptions[memory->aim < AIM_COUNT ? memory->aim : AIM_NONE];
    const char *subject = memory->subject < rules->species_count
                              ? rules->species[memory->subject].name
                              : "body";
    const bool has_obstacle = description->has_obstacle &&
                              memory->obstacle != TILE_FLOOR &&
                              memory->obstacle < rules->tile_count;
    snprintf(text, AIM_TEXT_SIZE, "%s%s%s%s", description->text,
             description->has_subject ? subject : "",
             has_obstacle ? " for the " : "",
             has_obstacle ? rules->tiles[memory->obstacle].display_name : "");
}
