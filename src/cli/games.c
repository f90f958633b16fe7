#include "cli/games.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "cli/say.h"
#include "cli/utf8.h"
#include "core/text.h"
#include "os/file.h"

#define GAMES_MAX 32

struct search {
    pid_t pid;
    struct game found[GAMES_MAX];
    int count;
};

static void read_name(struct game *game)
{
    char text[4096];
    char *path = format("/proc/%d/cmdline", (int)game->pid);
    char *name = utf8_clean(file_read(path, text, sizeof(text)) ? text_program_name(text) : "?");
    snprintf(game->name, sizeof(game->name), "%s", name);
    free(name);
    free(path);
}

static void visit(const char *name, void *data)
{
    struct search *search = data;
    struct page *page = search->count < GAMES_MAX && shm_is_used(name) ? page_open(name) : NULL;
    if (!page)
        return;
    pid_t pid = page->presenter;
    if (pid <= 0 || kill(pid, 0) != 0 ||
        (search->pid && search->pid != pid && search->pid != page->owner)) {
        munmap(page, sizeof(*page));
        return;
    }
    struct game *game = &search->found[search->count++];
    *game = (struct game){.page = page, .pid = pid};
    read_name(game);
}

bool games_pick(struct game *game, pid_t pid)
{
    struct search search = {.pid = pid};
    shm_each(visit, &search);
    *game = search.found[0];
    if (search.count == 0 && pid)
        say("process %d is not a game of yours that is drawing under tickwarp", (int)pid);
    else if (search.count == 0)
        say("no game is drawing under tickwarp; start one as: tickwarp GAME");
    if (search.count > 1)
        say("%d games are running; choose one with --pid:", search.count);
    for (int i = 0; search.count > 1 && i < search.count; i++)
        say("  --pid %d  %s", (int)search.found[i].pid, search.found[i].name);
    return search.count == 1;
}
