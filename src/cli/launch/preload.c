#include "cli/launch/preload.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/util/say.h"
#include "config.h"

/* The loader splits LD_PRELOAD at these, and has no way to quote them. */
#define SEPARATORS " :"

static char *links[2];
static size_t link_count;

char *preload_locate(const char *file, const char *directory)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    const char *home = self ? dirname(self) : TICKWARP_BINDIR;
    g_autofree char *beside = format("%s/%s", home, file);
    g_autofree char *installed = format("%s/%s/%s", home, directory, file);
    char *found = realpath(beside, NULL);
    if (!found)
        found = realpath(installed, NULL);
    if (!found)
        say("cannot find %s: it is neither %s nor %s", file, beside, installed);
    return found;
}

/* Makes a link whose path LD_PRELOAD can hold. It is in /tmp, which Steam's container shares. */
static char *make_link(const char *directory)
{
    char place[] = "/tmp/tickwarp-XXXXXX";
    if (link_count < COUNT_OF(links) && mkdtemp(place)) {
        char *link = links[link_count++] = format("%s/lib", place);
        if (symlink(directory, link) == 0)
            return link;
    }
    say("LD_PRELOAD cannot hold the path %s, and a link to it in /tmp failed: %m", directory);
    return NULL;
}

static bool has_platform(const char *directory, const char *platform, const char *file)
{
    g_autofree char *path =
        format("%s/" TICKWARP_PLATFORMS_DIR "/%s/%s", directory, platform ? platform : "-", file);
    return access(path, R_OK) == 0;
}

char *preload_shim_directory(void)
{
    g_autofree char *shim = preload_locate(SHIM_FILE, TICKWARP_BINDIR_TO_LIBDIR);
    return shim ? g_path_get_dirname(shim) : NULL;
}

bool preload_has_i386(void)
{
    g_autofree char *directory = preload_shim_directory();
    return directory && has_platform(directory, "i686", SHIM_FILE);
}

static void put_first(const char *library, const char *file)
{
    g_autofree char *entries = g_strdup(getenv("LD_PRELOAD"));
    g_autoptr(GString) list = g_string_new(library);
    for (char *rest = entries, *entry; (entry = strsep(&rest, SEPARATORS));) {
        if (*entry && strcmp(text_basename(entry), file) != 0)
            g_string_append_printf(list, ":%s", entry);
    }
    setenv("LD_PRELOAD", list->str, 1);
}

/* gcc's AddressSanitizer refuses to start if a preloaded library comes before its own. Later
 * options beat earlier ones, so the user's still hold. */
static void allow_address_sanitizer(void)
{
    static const char allow[] = "verify_asan_link_order=0";
    const char *own = getenv("ASAN_OPTIONS");
    if (own && text_starts_with(own, allow))
        return;
    g_autofree char *options = g_strjoin(":", allow, own && *own ? own : NULL, NULL);
    setenv("ASAN_OPTIONS", options, 1);
}

bool preload_add(const char *file)
{
    g_autofree char *library = preload_locate(file, TICKWARP_BINDIR_TO_LIBDIR);
    if (!library)
        return false;
    char *name = strrchr(library, '/');
    *name++ = '\0';
    /* With $PLATFORM in the path, each process's loader picks the 32-bit or 64-bit build, and does
     * not complain about the other. */
    bool by_platform = has_platform(library, "i686", file) &&
                       has_platform(library, (const char *)getauxval(AT_PLATFORM), file);
    const char *directory = strpbrk(library, SEPARATORS "$") ? make_link(library) : library;
    if (directory) {
        g_autofree char *entry =
            by_platform ? format("%s/" TICKWARP_PLATFORMS_DIR "/$PLATFORM/%s", directory, file)
                        : format("%s/%s", directory, name);
        put_first(entry, file);
        allow_address_sanitizer();
    }
    return directory != NULL;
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
