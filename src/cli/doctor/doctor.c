#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/probe/footage.h"
#include "base/clock.h"
#include "base/file.h"
#include "cli/launch/executable.h"
#include "cli/launch/preload.h"
#include "cli/settings/profile_values.h"
#include "cli/settings/values.h"
#include "cli/util/args.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"
#include "cli/util/utf8.h"
#include "config.h"
#include "ipc/layer.h"
#include "ipc/page.h"
#include "time/pacer.h"

#define SLEEPS 200

enum grade {
    FINE,
    NOTE,
    PROBLEM,
};

static bool has_problem;

__attribute__((format(printf, 3, 4))) static void report(enum grade grade, const char *subject,
                                                         const char *form, ...)
{
    static const char *const grades[] = {"ok", "note", "PROBLEM"};
    va_list arguments;
    va_start(arguments, form);
    g_autofree char *text = format_list(form, arguments);
    va_end(arguments);
    g_autofree char *clean = utf8_clean(text);
    printf("%-8s%-14s%s\n", grades[grade], subject, clean);
    has_problem |= grade == PROBLEM;
}

static void check_i386(const char *directory)
{
#ifdef __x86_64__
    char path[PATH_MAX];
    if (realpath(format("%s/" TICKWARP_PLATFORMS_DIR "/i686/" SHIM_FILE, directory), path))
        report(FINE, "32-bit shim", "%s", path);
    else
        report(NOTE, "32-bit shim",
               "missing, so 32-bit games are not hooked. Install gcc-multilib, "
               "then build and install tickwarp again");
#endif
}

/* The loader's filters are lists of patterns, in which case does not count. */
static bool filter_has_layer(const char *variable)
{
    g_autofree char *list = g_ascii_strup(getenv(variable) ? getenv(variable) : "", -1);
    g_auto(GStrv) patterns = g_strsplit(list, ",", -1);
    for (char **pattern = patterns; *pattern; pattern++) {
        if (g_str_equal(*pattern, "~ALL~") || g_str_equal(*pattern, "~IMPLICIT~") ||
            g_pattern_match_simple(*pattern, "VK_LAYER_TICKWARP_PACING_64"))
            return true;
    }
    return false;
}

static void check_layer(const char *shim)
{
    char home[PATH_MAX];
    if (!layer_find_home(shim, home))
        report(PROBLEM, "Vulkan layer",
               "its manifest, " LAYER_MANIFEST ", is missing. Install tickwarp again");
    else if (getenv(LAYER_DISABLE))
        report(PROBLEM, "Vulkan layer",
               LAYER_DISABLE " is set, so Vulkan games are not hooked. Unset it");
    else if (strchr(home, ':'))
        report(PROBLEM, "Vulkan layer",
               "XDG_DATA_DIRS cannot hold %s, which has a colon. Install tickwarp elsewhere", home);
    else if (filter_has_layer("VK_LOADER_LAYERS_DISABLE") &&
             !filter_has_layer("VK_LOADER_LAYERS_ALLOW") &&
             !filter_has_layer("VK_LOADER_LAYERS_ENABLE"))
        report(PROBLEM, "Vulkan layer",
               "VK_LOADER_LAYERS_DISABLE turns it off, so Vulkan games are not hooked. Unset it, "
               "or set VK_LOADER_LAYERS_ALLOW='*TICKWARP*'");
    else if (getenv(LAYER_ONLY_PATH))
        report(FINE, "Vulkan layer",
               "%s/" LAYER_MANIFEST ", which tickwarp adds to " LAYER_ONLY_PATH, home);
    else
        report(FINE, "Vulkan layer", "%s/" LAYER_MANIFEST, home);
}

static void check_installation(void)
{
    char *directory = preload_shim_directory();
    const char *subject = sizeof(void *) == 8 ? "64-bit shim" : "32-bit shim";
    if (!directory) {
        report(PROBLEM, subject, "missing. Install tickwarp again");
        return;
    }
    char *shim = format("%s/" SHIM_FILE, directory);
    report(FINE, subject, "%s", shim);
    if (strpbrk(directory, " :$"))
        report(NOTE, "its path",
               "has a space, colon or $, which LD_PRELOAD cannot hold. tickwarp "
               "uses a link in /tmp; for a bare preload, install it elsewhere");
    check_i386(directory);
    check_layer(shim);
}

static void check_page(void)
{
    char name[SHM_NAME_MAX];
    if (!page_create(name, 1.0)) {
        report(PROBLEM, "/dev/shm",
               "%m, so the processes of a launch cannot share a clock. Mount a "
               "writable tmpfs there, or make room in it");
        return;
    }
    shm_remove(name);
    report(FINE, "/dev/shm", "writable");
}

/* Returns whether there was nothing to say. */
static bool check_entry(const char *path, const struct entry *entry)
{
    if (entry->kind == ENTRY_SECTION)
        return true;
    g_autofree char *value = NULL;
    g_autofree char *why = entry->kind == ENTRY_SETTING ? profile_values_settle(entry, &value)
                                                        : format("%s", entry->text);
    if (why)
        report(entry->kind == ENTRY_WARNING ? NOTE : PROBLEM, "profile", "%s:%d: %s", path,
               entry->line, why);
    else if (value && values_is_path(entry->spec) && values_may_mean_directory(value))
        report(NOTE, "profile",
               "%s:%d: there is no directory %s, so the log will be a file of that name", path,
               entry->line, value);
    else
        return true;
    return false;
}

static void check_profile(void)
{
    struct profile profile;
    g_autofree char *path = profile_path();
    g_autofree char *why = profile_load(&profile, path);
    bool is_sound = true;
    for (size_t i = 0; i < profile.count; i++)
        is_sound &= check_entry(path, &profile.entries[i]);
    if (why)
        report(PROBLEM, "profile", "%s", why);
    else if (is_sound && path)
        report(FINE, "profile", "%s%s", profile.text ? "" : "none yet; it would be ", path);
    profile_free(&profile);
}

static void check_variables(void)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        const char *value = getenv(spec->variable);
        g_autofree char *settled = NULL;
        g_autofree char *why =
            value && *value ? values_settle(spec, spec->variable, value, &settled) : NULL;
        if (why)
            report(PROBLEM, "variable", "%s", why);
    }
}

static void check_sleep(void)
{
    double late_us[SLEEPS];
    for (int i = 0; i < SLEEPS; i++) {
        int64_t due_ns = clock_now().ns + 2 * NS_PER_MS;
        struct timespec due = timespec_from_ns(due_ns);
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
        late_us[i] = (double)(clock_now().ns - due_ns) / NS_PER_US;
    }
    double usual = quantile(late_us, SLEEPS, 0.9);
    bool is_covered = usual * NS_PER_US <= PACER_SPIN_MAX_NS;
    report(is_covered ? FINE : NOTE, "sleeps",
           "end late by %.0f us (median), %.0f (p90), %.0f (p99)%s", quantile(late_us, SLEEPS, 0.5),
           usual, quantile(late_us, SLEEPS, 0.99),
           is_covered ? ", which the cap spins away"
                      : ", too much for the cap to spin away. Close busy programs, or choose a "
                        "performance power profile");
}

static void check_script(const char *path)
{
    static char text[65536];
    file_read(path, text, sizeof(text));
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        bool keeps = strstr(line, "$LD_PRELOAD") || strstr(line, "${LD_PRELOAD");
        if (line[strspn(line, " \t")] != '#' && !keeps &&
            (strstr(line, "LD_PRELOAD=") || strstr(line, "unset LD_PRELOAD"))) {
            report(NOTE, "game",
                   "the script seems to reset LD_PRELOAD. Make it keep the old value, or "
                   "put tickwarp on the line that starts the game");
            return;
        }
    }
    report(FINE, "game", "%s is a script; check the program that it starts too", path);
}

static void check_game(const char *game)
{
    g_autofree char *full_path = g_find_program_in_path(game);
    const char *path = full_path && strchr(game, '/') ? game : full_path;
    struct executable_format found = executable_format(path ? path : game);
    const char *obstacle = executable_obstacle(game);
    if (found.is_windows)
        report(FINE, "game",
               "%s is a Windows program; put tickwarp before wine, or before %%command%%", game);
    else if (!path && access(game, F_OK) == 0)
        report(PROBLEM, "game",
               "%s cannot be run. Give its path, as ./NAME, and make it executable", game);
    else if (!path)
        report(PROBLEM, "game", "%s is not found. Give its path", game);
    else if (obstacle)
        report(PROBLEM, "game", "%s %s", path, obstacle);
    else if (found.is_cut)
        report(PROBLEM, "game", "%s is cut short. Download or install it again", path);
    else if (found.lacks_loader)
        report(
            PROBLEM, "game",
            "%s needs a loader that is missing. Install the %d-bit C library that it was built for",
            path, found.bits);
    else if (found.is_script)
        check_script(path);
    else if (found.bits)
        report(FINE, "game", "%s is a dynamically linked %d-bit program", path, found.bits);
    else
        report(NOTE, "game", "%s is neither a program nor a script that tickwarp knows", path);
}

int doctor_main(char **words)
{
    static const char help[] =
        "Usage: tickwarp doctor [GAME]\n"
        "Check what is installed, how precisely this machine sleeps, and what would keep the\n"
        "shim out of GAME, which is not started. Exits 1 if something would not work.\n";
    words = args_take(&(struct command){"doctor", help, &(struct arg){0}}, words, NULL);
    if (!words)
        return EXIT_USAGE;
    puts("tickwarp " TICKWARP_VERSION);
    check_installation();
    check_page();
    check_profile();
    check_variables();
    check_sleep();
    if (*words)
        check_game(*words);
    return has_problem ? EXIT_FAILURE : EXIT_SUCCESS;
}
