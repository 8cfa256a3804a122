#include "base/login.h"

#include "base/text.h"

#include <pwd.h>
#include <unistd.h>

const char *login_get_name(struct error *error)
{
    const struct passwd *account = getpwuid(geteuid());
    if (!account)
        error_set(error, "the account has no login name");
    return account && text_check_name("login", account->pw_name, error)
               ? account->pw_name
               : nullptr;
}
