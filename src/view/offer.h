/* The display text of a shrine's offer. */
#ifndef VIEW_OFFER_H
#define VIEW_OFFER_H

#include "minds/lookup.h"
#include "world/mechanics/fixtures.h"
#include "world/mechanics/perks.h"

struct offer_text {
    const char *kind; /* "mind" or "perk" */
    const char *name, *description;
};

/* Requires fixture_is_offer(offer). */
static inline struct offer_text
offer_get_text(const struct fixture *offer, const struct ruleset *rules,
               const struct mind_registry *registry)
{
    if (offer->mind)
        return (struct offer_text){"mind",
                                   minds_get_name(registry, rules, offer->mind),
                                   registry->minds[offer->mind].description};
    return (struct offer_text){"perk", perk_definitions[offer->perk].name,
                               perk_definitions[offer->perk].description};
}

#endif
