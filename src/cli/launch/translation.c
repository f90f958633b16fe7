#include "cli/launch/translation.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/util/say.h"

#define CONFIG "DXVK_CONFIG"
/* DXVK ignores what follows a value. The mark lets a launcher inside this launch tell our entries
 * from the user's. */
#define MARK " #tickwarp"

/* Every version of DXVK takes this frame rate to mean no limit. Other negative rates are limits
 * since 3.0. */
#define RATE_UNLIMITED (-1)
/* This leaves only the limit that stands in for a sync interval above 1. */
#define RATE_BY_INTERVAL 0

/* DXVK reads its file and then DXVK_CONFIG, and a later entry beats an earlier one. An entry that
 * follows a line such as "[Game.exe]" is for that program alone. */
struct config {
    GStrv file;
    GStrv variable;
    GPtrArray *before; /* what goes before the user's entries in the variable */
    GPtrArray *after;
};

static bool sets_key(const char *entry, const char *key)
{
    if (!text_starts_with(entry, key) || g_str_has_suffix(entry, MARK))
        return false;
    entry += strlen(key);
    return entry[strspn(entry, " \t")] == '=';
}

static bool has_key(char *const *entries, const char *key)
{
    while (*entries && !sets_key(*entries, key))
        entries++;
    return *entries;
}

static void add_default(struct config *config, const char *key, int value)
{
    const char *section = NULL;
    for (char **line = config->file; *line; line++) {
        if (**line == '[')
            section = *line;
        if (!sets_key(*line, key))
            continue;
        if (!section)
            return;
        /* The file's entry for one program would lose to ours, so it is repeated. */
        if (!has_key(config->variable, key)) {
            g_ptr_array_add(config->after, format("%s" MARK, section));
            g_ptr_array_add(config->after, format("%s" MARK, *line));
        }
    }
    g_ptr_array_add(config->before, format("%s=%d" MARK, key, value));
}

/* `keys` are one API's names for the interval and the frame rate. */
static void add_api(struct config *config, const char *const keys[2], int interval, bool uncaps)
{
    add_default(config, keys[0], interval);
    bool keeps_interval =
        interval > 1 || has_key(config->file, keys[0]) || has_key(config->variable, keys[0]);
    /* This lifts the limits that DXVK has built in for some games. The newer common name,
     * dxvk.maxFrameRate, would beat the user's entries under the old names. */
    if (uncaps)
        add_default(config, keys[1], keeps_interval ? RATE_BY_INTERVAL : RATE_UNLIMITED);
}

static GStrv split(const char *text, const char *separator)
{
    GStrv entries = g_strsplit(text ? text : "", separator, -1);
    for (char **entry = entries; *entry; entry++)
        g_strstrip(*entry);
    return entries;
}

/* Wine's drive Z: is the root, and its other drives are links in the prefix. */
static char *unix_path(const char *given)
{
    g_autofree char *path = g_strdelimit(g_strdup(given), "\\", '/');
    if (!g_ascii_isalpha(path[0]) || path[1] != ':')
        return g_steal_pointer(&path);
    char drive = g_ascii_tolower(path[0]);
    if (drive == 'z')
        return g_strdup(path + 2);
    const char *proton = getenv("STEAM_COMPAT_DATA_PATH");
    const char *wine = getenv("WINEPREFIX");
    g_autofree char *prefix = proton ? format("%s/pfx", proton)
                              : wine ? g_strdup(wine)
                                     : format("%s/.wine", g_get_home_dir());
    return format("%s/dosdevices/%c:/%s", prefix, drive, path + 2);
}

/* DXVK looks in the game's working directory, which is ours or else most likely its program's. */
static char *read_file(char *const *words)
{
    const char *named = getenv("DXVK_CONFIG_FILE");
    g_autofree char *path = unix_path(named && *named ? named : "dxvk.conf");
    char *text = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(path, &text, NULL, NULL);
    for (; !text && !g_path_is_absolute(path) && *words; words++) {
        g_autofree char *program = unix_path(*words);
        g_autofree char *directory = g_path_get_dirname(program);
        g_autofree char *beside = g_build_filename(directory, path, NULL);
        if (text_is(strrchr(program, '.') ? strrchr(program, '.') : "", ".exe") &&
            g_file_test(beside, G_FILE_TEST_IS_REGULAR))
            g_file_get_contents(beside, &text, NULL, NULL);
    }
    return text;
}

static void configure_dxvk(int vsync, bool uncaps, char *const *words)
{
    g_autofree char *text = read_file(words);
    g_auto(GStrv) file = split(text, "\n");
    g_auto(GStrv) variable = split(getenv(CONFIG), ";");
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    struct config config = {file, variable, entries, g_ptr_array_new_with_free_func(g_free)};

    /* Our Vulkan layer chooses the present mode. The interval only has to agree with it. */
    int interval = vsync == VSYNC_ADAPTIVE ? 1 : MAX(vsync, 0);
    const char *own_rate = getenv("DXVK_FRAME_RATE");
    uncaps &= !own_rate || !*own_rate;
    add_api(&config, (const char *[]){"dxgi.syncInterval", "dxgi.maxFrameRate"}, interval, uncaps);
    add_api(&config, (const char *[]){"d3d9.presentInterval", "d3d9.maxFrameRate"}, interval,
            uncaps);

    for (char **entry = variable; *entry; entry++) {
        if (**entry && !g_str_has_suffix(*entry, MARK))
            g_ptr_array_add(entries, g_strdup(*entry));
    }
    g_ptr_array_extend_and_steal(entries, config.after);
    g_ptr_array_add(entries, NULL);
    g_autofree char *joined = g_strjoinv(";", (char **)entries->pdata);
    setenv(CONFIG, joined, 1);
}

static const char *present_mode(int vsync)
{
    switch (vsync) {
    case VSYNC_OFF:
        return "IMMEDIATE";
    case VSYNC_MAILBOX:
        return "MAILBOX";
    case VSYNC_ADAPTIVE:
        return "FIFO_RELAXED";
    default:
        return "FIFO";
    }
}

void translation_configure(const struct options *options, char *const *words)
{
    int vsync = options_vulkan_vsync(options);
    if (vsync == VSYNC_UNSET)
        return;
    configure_dxvk(vsync, options->uncap != UNCAP_OFF, words);
    /* vkd3d-proton presents through DXVK's DXGI, so the entries above hold for it too. */
    setenv("VKD3D_SWAPCHAIN_PRESENT_MODE", present_mode(vsync), 0);
}
