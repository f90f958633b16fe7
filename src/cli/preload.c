#include "cli/preload.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/say.h"
#include "config.h"
#include "core/text.h"

#define SHIM_FILE "libtickwarp.so"
/* The loader splits LD_PRELOAD at these, and has no way to quote them. */
#define SEPARATORS " :"

static char *link_path;

char *preload_locate(const char *file, const char *directory)
{
    char *self = realpath("/proc/self/exe", NULL);
    const char *home = self ? dirname(self) : TICKWARP_BINDIR;
    char *places[] = {format("%s/%s", home, file), format("%s/%s/%s", home, directory, file)};
    char *found = realpath(places[0], NULL);
    if (!found)
        found = realpath(places[1], NULL);
    if (!found)
        say("cannot find %s: it is neither %s nor %s", file, places[0], places[1]);
    free(places[0]);
    free(places[1]);
    free(self);
    return found;
}

/* In /tmp, which Steam's container shares. */
static bool make_link(const char *shim)
{
    char directory[] = "/tmp/tickwarp-XXXXXX";
    if (mkdtemp(directory)) {
        link_path = format("%s/" SHIM_FILE, directory);
        if (symlink(shim, link_path) == 0)
            return true;
    }
    say("LD_PRELOAD cannot hold the path %s, and a link to it in /tmp failed: %m", shim);
    return false;
}

static void put_first(const char *shim)
{
    const char *before = getenv("LD_PRELOAD");
    char *entries = format("%s", before ? before : "");
    char *list = format("%s", shim);
    for (char *rest = entries, *entry; (entry = strsep(&rest, SEPARATORS));) {
        if (!*entry || strcmp(text_basename(entry), SHIM_FILE) == 0)
            continue;
        char *longer = format("%s:%s", list, entry);
        free(list);
        list = longer;
    }
    setenv("LD_PRELOAD", list, 1);
    free(list);
    free(entries);
}

bool preload_add(void)
{
    char *shim = preload_locate(SHIM_FILE, TICKWARP_BINDIR_TO_LIBDIR);
    bool usable = shim && (!strpbrk(shim, SEPARATORS "$") || make_link(shim));
    if (usable)
        put_first(link_path ? link_path : shim);
    free(shim);
    return usable;
}

void preload_clean_up(void)
{
    if (!link_path)
        return;
    unlink(link_path);
    rmdir(dirname(link_path));
    free(link_path);
    link_path = NULL;
}
