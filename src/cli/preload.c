#include "cli/preload.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/say.h"
#include "config.h"
#include "core/text.h"
#include "core/units.h"

/* The loader splits LD_PRELOAD at these, and has no way to quote them. */
#define SEPARATORS " :"

static char *links[2];
static size_t link_count;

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
static const char *make_link(const char *library, const char *file)
{
    char directory[] = "/tmp/tickwarp-XXXXXX";
    if (link_count < COUNT_OF(links) && mkdtemp(directory)) {
        char *link = links[link_count++] = format("%s/%s", directory, file);
        if (symlink(library, link) == 0)
            return link;
    }
    say("LD_PRELOAD cannot hold the path %s, and a link to it in /tmp failed: %m", library);
    return NULL;
}

static void put_first(const char *library, const char *file)
{
    const char *before = getenv("LD_PRELOAD");
    char *entries = format("%s", before ? before : "");
    char *list = format("%s", library);
    for (char *rest = entries, *entry; (entry = strsep(&rest, SEPARATORS));) {
        if (!*entry || strcmp(text_basename(entry), file) == 0)
            continue;
        char *longer = format("%s:%s", list, entry);
        free(list);
        list = longer;
    }
    setenv("LD_PRELOAD", list, 1);
    free(list);
    free(entries);
}

bool preload_add(const char *file)
{
    char *library = preload_locate(file, TICKWARP_BINDIR_TO_LIBDIR);
    const char *path =
        library && strpbrk(library, SEPARATORS "$") ? make_link(library, file) : library;
    bool usable = path;
    if (usable)
        put_first(path, file);
    free(library);
    return usable;
}

void preload_clean_up(void)
{
    while (link_count > 0) {
        char *link = links[--link_count];
        unlink(link);
        rmdir(dirname(link));
        free(link);
    }
}
