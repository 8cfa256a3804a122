/* Detects actors that must change order but cannot pass in a corridor (Okumura,
 * 2023). Pushing alone would move them in and out of it forever. */
#ifndef MINDS_SEEK_CORRIDOR_H
#define MINDS_SEEK_CORRIDOR_H

#include "minds/seek/plan.h"

/* Returns the neighbor for which `actor` must back out to a junction instead of
 * stepping along `heading`, or nullptr. */
const struct actor *find_swap_partner(const struct plan *plan,
                                      const struct actor *actor, int heading);

#endif
