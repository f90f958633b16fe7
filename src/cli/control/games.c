#include "cli/control/games.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/util/say.h"
#include "cli/util/utf8.h"
#include "ipc/film_file.h"
#include "ipc/page_steering.h"

struct search {
    struct games *games;
    pid_t pid;
};

static void read_name(struct game *game)
{
    char text[4096];
    g_autofree char *path = format("/proc/%d/cmdline", (int)game->pid);
    const char *name = file_read(path, text, sizeof(text)) ? text_program_name(text) : "?";
    g_autofree char *cut = format("%.*s", PAGE_NAME_MAX - 1, name);
    g_autofree char *clean = utf8_clean(cut);
    g_strlcpy(game->name, clean, sizeof(game->name));
}

static void close_page(struct page *page)
{
    page_close(page);
}

/* Returns the pid by which a process knows itself, which is the last in its NSpid line. */
static pid_t inner_pid(const char *process)
{
    char text[4096];
    g_autofree char *path = format("/proc/%s/status", process);
    const char *ids = file_value(path, "NSpid", text, sizeof(text));
    const char *last = ids ? memrchr(ids, '\t', strcspn(ids, "\n")) : NULL;
    return last ? (pid_t)text_number(last) : 0;
}

/* Returns the presenter's pid as this process sees it, or 0 if it has ended. In a sandbox that
 * differs from `own_pid`, by which the presenter knows itself. */
static pid_t find_presenter(const char *name, pid_t own_pid)
{
    if (own_pid <= 0 || (kill(own_pid, 0) == 0 && shm_is_used_by(name, own_pid, true)))
        return (pid_t)max64(own_pid, 0);
    DIR *processes = opendir("/proc");
    pid_t found = 0;
    for (const struct dirent *entry; processes && !found && (entry = readdir(processes));) {
        pid_t pid = (pid_t)text_number(entry->d_name);
        if (pid > 0 && inner_pid(entry->d_name) == own_pid && shm_is_used_by(name, pid, false))
            found = pid;
    }
    if (processes)
        closedir(processes);
    return found;
}

bool game_identify(struct game *game)
{
    game->pid = find_presenter(game->page_name, page_presenter(game->page));
    if (game->pid)
        read_name(game);
    return game->pid != 0;
}

static void visit(const char *name, void *data)
{
    const struct search *search = data;
    struct games *games = search->games;
    if (games->count == GAMES_MAX || !shm_is_used(name))
        return;
    struct page *page = page_open(name);
    if (!page) {
        struct film *film = errno == EPROTO ? film_file_map(name) : NULL;
        if (film)
            film_file_unmap(film);
        else
            games->refused += errno == EPROTO;
        return;
    }
    struct game game = {.page = page};
    g_strlcpy(game.page_name, name, sizeof(game.page_name));
    if (game_identify(&game) &&
        (!search->pid || search->pid == game.pid || shm_is_used_by(name, search->pid, false)))
        games->list[games->count++] = game;
    else
        close_page(page);
}

static int by_pid(const void *a, const void *b)
{
    return ((const struct game *)a)->pid - ((const struct game *)b)->pid;
}

void games_find(struct games *games, pid_t pid)
{
    games->count = games->refused = 0;
    shm_sweep();
    shm_each(visit, &(struct search){games, pid});
    qsort(games->list, (size_t)games->count, sizeof(struct game), by_pid);
}

void games_close(struct games *games)
{
    while (games->count > 0)
        close_page(games->list[--games->count].page);
}

void games_say_refused(const struct games *games)
{
    if (games->refused)
        say("refused %d page%s in /dev/shm: damaged, not yours alone, or of another version of "
            "tickwarp. Such a game cannot be seen or steered from here",
            games->refused, games->refused == 1 ? "" : "s");
}

bool games_pick(struct game *game, pid_t pid)
{
    static struct games games;
    games_find(&games, pid);
    *game = games.list[0];
    if (games.count == 0 && pid)
        say("process %d is not a game of yours that is drawing under tickwarp", (int)pid);
    else if (games.count == 0)
        say("no game is drawing under tickwarp; start one as: tickwarp GAME");
    if (games.count == 0)
        games_say_refused(&games);
    if (games.count > 1)
        say("%d games are running; choose one with --pid:", games.count);
    for (int i = 0; games.count > 1 && i < games.count; i++)
        say("  --pid %d  %s", (int)games.list[i].pid, games.list[i].name);
    return games.count == 1;
}

char *game_variable(pid_t pid, const char *name)
{
    g_autofree char *path = format("/proc/%d/environ", (int)pid);
    FILE *file = fopen(path, "re");
    g_autofree char *entry = NULL;
    char *value = NULL;
    for (size_t size = 0; file && !value && getdelim(&entry, &size, '\0', file) > 0;) {
        if (text_starts_with(entry, name) && entry[strlen(name)] == '=')
            value = format("%s", entry + strlen(name) + 1);
    }
    if (file)
        fclose(file);
    return value;
}
