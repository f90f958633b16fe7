#include "cli/settings/key_combo.h"

#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/util/args.h"
#include "cli/util/say.h"

unsigned key_modifier_of(uint32_t keysym)
{
    if (keysym == XKB_KEY_Shift_L || keysym == XKB_KEY_Shift_R)
        return MODIFIER_SHIFT;
    if (keysym == XKB_KEY_Control_L || keysym == XKB_KEY_Control_R)
        return MODIFIER_CTRL;
    if (keysym == XKB_KEY_Alt_L || keysym == XKB_KEY_Alt_R)
        return MODIFIER_ALT;
    return keysym == XKB_KEY_Super_L || keysym == XKB_KEY_Super_R ? MODIFIER_SUPER : 0;
}

uint32_t key_named(const char *name)
{
    static const char *const everyday[][2] = {
        {"shift", "Shift_L"}, {"ctrl", "Control_L"},         {"control", "Control_L"},
        {"alt", "Alt_L"},     {"super", "Super_L"},          {"enter", "Return"},
        {"esc", "Escape"},    {"pageup", "Page_Up"},         {"pagedown", "Page_Down"},
        {"del", "Delete"},    {"scrolllock", "Scroll_Lock"},
    };
    for (size_t i = 0; i < COUNT_OF(everyday); i++) {
        if (text_is(name, everyday[i][0]))
            name = everyday[i][1];
    }
    /* Printable ASCII is its own keysym. */
    if (name[0] > ' ' && name[0] <= '~' && !name[1])
        return xkb_keysym_to_lower((uint32_t)name[0]);
    return xkb_keysym_to_lower(xkb_keysym_from_name(name, XKB_KEYSYM_CASE_INSENSITIVE));
}

char *key_name(uint32_t keysym)
{
    char name[64];
    xkb_keysym_get_name(keysym, name, sizeof(name));
    return g_strdup(name);
}

char *key_nearest_name(const char *name)
{
    static const uint32_t ranges[][2] = {{XKB_KEY_space, XKB_KEY_asciitilde},
                                         {XKB_KEY_BackSpace, XKB_KEY_Delete}};
    char *nearest = key_name(XKB_KEY_space);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (uint32_t keysym = ranges[i][0]; keysym <= ranges[i][1]; keysym++) {
            g_autofree char *other = key_name(xkb_keysym_to_lower(keysym));
            /* A keysym without a name is written as a number. */
            if (!text_starts_with(other, "0x") &&
                args_nearer(name, strlen(name), nearest, other) == other) {
                g_free(nearest);
                nearest = g_steal_pointer(&other);
            }
        }
    }
    return nearest;
}

bool key_combo_parse(struct key_combo *key_combo, const char *text)
{
    bool fine = true;
    *key_combo = (struct key_combo){0};
    while (fine && *(text += strspn(text, " \t"))) {
        /* In "Ctrl++", the second plus sign is the key. */
        size_t length = 1 + strcspn(text + 1, "+ \t");
        g_autofree char *name = format("%.*s", (int)length, text);
        fine = !key_combo->keysym || key_modifier_of(key_combo->keysym);
        key_combo->modifiers |= key_modifier_of(key_combo->keysym);
        key_combo->keysym = key_named(name);
        text += length + strspn(text + length, " \t");
        bool goes_on = *text == '+';
        text += goes_on;
        fine = fine && key_combo->keysym && goes_on == !text_is(text, "");
    }
    return fine && key_combo->keysym;
}
