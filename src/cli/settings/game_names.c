#include "cli/settings/game_names.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/util/utf8.h"
#include "options/values.h"

/* The presenter ranks below the command line, because several games may share one engine. */
enum {
    RANK_OTHER_GAME = -1,
    RANK_DEFAULTS,
    RANK_PRESENTER,
    RANK_FIRST_PROGRAM,
    RANK_APP_ID = RANK_FIRST_PROGRAM + NAMES_MAX,
};

void game_names_offer_app_id(struct game_names *names, const char *id)
{
    if (!names->app_id[0] && id && !id[strspn(id, G_CSET_DIGITS)] && strcmp(id, "0") != 0)
        snprintf(names->app_id, sizeof(names->app_id), "%s", id);
}

static bool ends_with(const char *name, const char *ending)
{
    return strlen(name) > strlen(ending) && text_is(name + strlen(name) - strlen(ending), ending);
}

static bool is_exe(const char *name)
{
    return ends_with(name, ".exe");
}

/* Whether a program runs many games, so that its name is not a game's. A version may follow. */
static bool is_interpreter(const char *path)
{
    static const char *const interpreters[] = {
        "bash", "dash", "dotnet", "env",  "godot",  "java", "love", "lua",  "luajit",
        "mono", "node", "perl",   "pypy", "python", "ruby", "sh",   "wine", "proton"};
    const char *name = text_program_name(path);
    for (size_t i = 0; i < COUNT_OF(interpreters); i++) {
        if (text_same_name(name, strcspn(name, "-_0123456789"), interpreters[i]))
            return true;
    }
    return false;
}

static bool is_project(const char *directory)
{
    g_autofree char *love = g_build_filename(directory, "main.lua", NULL);
    g_autofree char *godot = g_build_filename(directory, "project.godot", NULL);
    return *directory && (access(love, R_OK) == 0 || access(godot, R_OK) == 0);
}

/* Whether a word names something that can be run, by itself or by an interpreter. "yes" and "true"
 * are programs too, but on a command line they are more likely values. */
static bool is_runnable(const char *word)
{
    static const char *const interpreted[] = {".jar", ".py", ".love", ".pck", ".sh"};
    if (*word == '-' || value_switch(&(bool){false}, word))
        return false;
    g_autofree char *path = g_find_program_in_path(word);
    bool found = path;
    for (size_t i = 0; i < COUNT_OF(interpreted); i++)
        found |= ends_with(word, interpreted[i]) && access(word, R_OK) == 0;
    return found;
}

/* An interpreter may also be given its game as a module or as a directory. */
static void offer_operand(struct game_names *names, char *const *word)
{
    if (strcmp(word[-1], "-m") == 0) {
        names->programs[names->count++] = *word;
    } else if (is_project(*word)) {
        g_autofree char *path = g_canonicalize_filename(*word, NULL);
        names->programs[names->count++] = g_intern_string(path);
    }
}

/* Steam's command line is a chain of wrappers, and nothing tells those from a game and its
 * arguments. So every word that could be run counts as a name, up to the first Windows program. */
void game_names_from_command(struct game_names *names, char *const *words)
{
    *names = (struct game_names){0};
    for (char *const *word = words; *word && names->count < NAMES_MAX; word++) {
        if (text_starts_with(*word, "AppId="))
            game_names_offer_app_id(names, *word + strlen("AppId="));
        if (word == words || is_exe(*word) || is_runnable(*word))
            names->programs[names->count++] = *word;
        else if (is_interpreter(game_names_program(names)))
            offer_operand(names, word);
        if (is_exe(*word))
            break;
    }
    game_names_offer_app_id(names, getenv("SteamAppId"));
    game_names_offer_app_id(names, getenv("STEAM_COMPAT_APP_ID"));
    game_names_offer_app_id(names, getenv("SteamGameId"));
}

const char *game_names_program(const struct game_names *names)
{
    return text_program_name(names->programs[names->count - 1]);
}

void game_names_settle(struct game_names *names, const char *presenter)
{
    g_strlcpy(names->presenter, presenter, sizeof(names->presenter));
    for (int i = 0; i < names->count; i++) {
        if (g_ascii_strcasecmp(text_program_name(names->programs[i]), presenter) == 0) {
            names->count = MIN(names->count, i + (is_interpreter(presenter) ? 2 : 1));
            return;
        }
    }
    if (names->count < NAMES_MAX && is_interpreter(game_names_program(names)))
        names->programs[names->count++] = g_intern_string(presenter);
}

const char *game_names_title(const struct game_names *names)
{
    bool is_game = names->presenter[0] && !is_interpreter(names->presenter);
    return is_game ? names->presenter : game_names_program(names);
}

static bool is_app(const struct game_names *names, const char *section)
{
    static const char *const prefixes[] = {"", "steam", "app", "appid", "steamappid"};
    size_t length = strcspn(section, " :=_-0123456789");
    const char *id = section + length + strspn(section + length, " :=_-");
    for (size_t i = 0; i < COUNT_OF(prefixes) && names->app_id[0]; i++) {
        if (text_same_name(section, length, prefixes[i]) && strcmp(id, names->app_id) == 0)
            return true;
    }
    return false;
}

/* Returns a form of the text in which neither case nor the way that accents are encoded matters. */
static char *fold(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
    return g_utf8_casefold(normal, -1);
}

/* A name that is not UTF-8 matches its own bytes, and also the form in which `status` shows it. */
static bool is_same_name(const char *name, size_t length, const char *section)
{
    if (text_same_name(name, length, section))
        return true;
    if (!g_utf8_validate(section, -1, NULL))
        return false;
    g_autofree char *whole = g_strndup(name, length);
    g_autofree char *shown = utf8_clean(whole);
    g_autofree char *folded_name = fold(shown);
    g_autofree char *folded_section = fold(section);
    return strcmp(folded_name, folded_section) == 0;
}

static bool is_program(const char *path, const char *section)
{
    const char *name = text_program_name(path);
    size_t length = strlen(name);
    return is_same_name(name, length, section) ||
           (is_exe(name) && is_same_name(name, length - strlen(".exe"), section)) ||
           is_same_name(path, strlen(path), section);
}

int game_names_rank(const struct game_names *names, const char *section)
{
    if (!*section || text_is(section, "default") || text_is(section, "defaults") ||
        text_is(section, "*"))
        return RANK_DEFAULTS;
    if (is_app(names, section))
        return RANK_APP_ID;
    for (int i = names->count - 1; i >= 0; i--) {
        if (is_program(names->programs[i], section))
            return RANK_FIRST_PROGRAM + i;
    }
    return is_program(names->presenter, section) ? RANK_PRESENTER : RANK_OTHER_GAME;
}
