#include "ui/mode.h"

#include "ui/ui.h"

static bool has_code(const struct key_binding *binding, int code)
{
    for (int i = 0; i < COUNT_OF(binding->codes); i++)
        if (binding->codes[i] == code)
            return true;
    return false;
}

static int
append_bindings(const struct ui *ui, const struct mode *mode,
                const struct key_binding *bindings[MODE_MAX_BINDINGS],
                int count)
{
    for (int i = 0; i < mode->binding_count && count < MODE_MAX_BINDINGS; i++) {
        const struct key_binding *binding = &mode->bindings[i];
        bool is_active = !binding->is_enabled || binding->is_enabled(ui);
        for (int j = 0; j < count; j++)
            is_active &= !has_code(bindings[j], binding->codes[0]);
        if (is_active)
            bindings[count++] = binding;
    }
    return count;
}

int mode_list_bindings(const struct ui *ui, const struct mode *mode,
                       const struct key_binding *bindings[MODE_MAX_BINDINGS])
{
    int count = 0;
    for (; mode; mode = mode->parent) {
        if (mode->includes_overlay && ui->overlay_mode)
            count = append_bindings(ui, ui->overlay_mode, bindings, count);
        count = append_bindings(ui, mode, bindings, count);
    }
    return count;
}

struct key_event mode_normalize_case(const struct ui *ui,
                                     const struct mode *mode,
                                     struct key_event key)
{
    if (mode->is_text_input || !key_is_uppercase(&key) ||
        key_get_heading(&key) != HEADING_NONE)
        return key;
    const struct key_binding *binding = mode_find_binding(ui, mode, &key);
    if (!binding || !has_code(binding, key.code))
        key.code += 'a' - 'A';
    return key;
}

const struct key_binding *mode_find_binding(const struct ui *ui,
                                            const struct mode *mode,
                                            const struct key_event *key)
{
    const struct key_binding *bindings[MODE_MAX_BINDINGS];
    const int count = mode_list_bindings(ui, mode, bindings);
    const bool is_direction_key = key_get_heading(key) != HEADING_NONE;
    for (int i = 0; i < count && is_direction_key && key_is_shifted(key); i++)
        if (has_code(bindings[i], KEY_CODE_SHIFT_DIRECTION))
            return bindings[i];
    for (int i = 0; i < count; i++)
        if (has_code(bindings[i], key->code) ||
            has_code(bindings[i], KEY_CODE_ANY) ||
            (is_direction_key && has_code(bindings[i], KEY_CODE_DIRECTION)))
            return bindings[i];
    return nullptr;
}
