/* Boolean preferences, each stored as an empty file in the state directory. */
#ifndef STORAGE_PREFERENCES_H
#define STORAGE_PREFERENCES_H

#include "base/error.h"

/* Turn-based mode, rather than real time. */
#define PREFERENCE_TURN_BASED "turns"

/* Set once the built-in tutorial has been won. */
#define PREFERENCE_TUTORIAL_WON "tutorial-won"

/* Returns true if the file `name` exists. */
bool preferences_get_flag(const char *name);

/* Creates or removes the file `name`. */
[[nodiscard]] bool preferences_set_flag(const char *name, bool value,
                                        struct error *error);

#endif
