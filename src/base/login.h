/* The user's login name. */
#ifndef BASE_LOGIN_H
#define BASE_LOGIN_H

#include "base/error.h"

/* Returns the login name, or nullptr if it is not a valid player name. The
 * lookup may load libraries or query a directory server, so call it only when
 * the name is needed. */
[[nodiscard]] const char *login_get_name(struct error *error);

#endif
