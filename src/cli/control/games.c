#include "cli/control/games.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/util/proc.h"
#include "cli/util/say.h"
#include "cli/util/utf8.h"
#include "ipc/film_file.h"
#include "ipc/page_steering.h"

/* Returns the pid by which a process knows itself, which is the last in its NSpid line. */
static pid_t inner_pid(pid_t pid)
{
    g_autofree char *status = proc_read(pid, "status", NULL);
    const char *ids = strstr(status, "\nNSpid:");
    const char *last = ids ? memrchr(ids, '\t', 1 + strcspn(ids + 1, "\n")) : NULL;
    return last ? (pid_t)text_number(last) : 0;
}

/* Returns the presenter's pid as this process sees it, or 0 if it has ended. In a sandbox that
 * differs from `own_pid`, by which the presenter knows itself. */
static pid_t find_presenter(const char *name, pid_t own_pid)
{
    if (own_pid <= 0 || (kill(own_pid, 0) == 0 && shm_is_used_by(name, own_pid, true)))
        return (pid_t)max64(own_pid, 0);
    g_autofree pid_t *pids = proc_list();
    for (const pid_t *pid = pids; *pid; pid++) {
        if (inner_pid(*pid) == own_pid && shm_is_used_by(name, *pid, false))
            return *pid;
    }
    return 0;
}

bool game_identify(struct game *game)
{
    game->pid = find_presenter(game->page_name, page_presenter(game->page));
    if (!game->pid)
        return false;
    g_autofree char *words = proc_read(game->pid, "cmdline", NULL);
    g_strlcpy(game->name, *words ? text_program_name(words) : "?", sizeof(game->name));
    g_autofree char *clean = utf8_clean(game->name);
    g_strlcpy(game->name, clean, sizeof(game->name));
    return true;
}

static void visit(const char *name, void *data)
{
    struct games *games = data;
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
        (!games->wanted || games->wanted == game.pid || shm_is_used_by(name, games->wanted, false)))
        games->list[games->count++] = game;
    else
        page_close(page);
}

static int by_pid(const void *a, const void *b)
{
    return ((const struct game *)a)->pid - ((const struct game *)b)->pid;
}

void games_find(struct games *games, pid_t pid)
{
    *games = (struct games){.wanted = pid};
    shm_sweep();
    shm_each(visit, games);
    qsort(games->list, (size_t)games->count, sizeof(struct game), by_pid);
}

void games_close(struct games *games)
{
    while (games->count > 0)
        page_close(games->list[--games->count].page);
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
