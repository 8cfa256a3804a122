/* A full-screen list of items, for the lobby. */
#ifndef UI_SHARED_MENU_H
#define UI_SHARED_MENU_H

#include "base/alloc.h"

constexpr int LOBBY_TEXT_SIZE = 80;

/* The texts may be untrusted. */
struct lobby_item {
    char label[LOBBY_TEXT_SIZE], detail[LOBBY_TEXT_SIZE];
};

/* The caller frees `items.items`. */
struct lobby_menu {
    const char *title;
    const char *message; /* shown below the items; may be nullptr */
    VECTOR(struct lobby_item) items;
    int selected_index;
    bool is_read_only; /* the items are lines of text */
};

void lobby_menu_add_item(struct lobby_menu *menu, const char *label,
                         const char *detail);

/* Shows `menu` on the open terminal until the user leaves it. Returns true if
 * the item at `selected_index` was chosen. */
bool lobby_menu_run(struct lobby_menu *menu);

#endif
