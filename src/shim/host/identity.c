#include "shim/host/identity.h"

#include <limits.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "base/file.h"

static void read_executable(char path[PATH_MAX])
{
    path[max64(readlink("/proc/self/exe", path, PATH_MAX - 1), 0)] = '\0';
}

bool identity_is_wine(void)
{
    static const char *const names = "wine,wine64,wine-preloader,wine64-preloader,wineserver,"
                                     "wineserver32,wineserver64";
    char path[PATH_MAX];
    read_executable(path);
    return options_list_names(names, path);
}

/* A process has several names: its argv[0], the file that was run (which may be a script or a
 * link), the executable that was loaded, and under Wine its .exe. */
static bool is_listed(const char *list)
{
    char text[PATH_MAX];
    const char *started_as = (const char *)getauxval(AT_EXECFN);
    read_executable(text);
    if (options_list_names(list, text) || (started_as && options_list_names(list, started_as)))
        return true;
    const char *end = text + file_read("/proc/self/cmdline", text, sizeof(text));
    const char *word = text;
    for (int words = identity_is_wine() ? 3 : 1; words > 0 && word < end; words--) {
        if (options_list_names(list, word))
            return true;
        if (strcasestr(word, ".exe"))
            break; /* The words after it are its arguments. */
        word += strlen(word) + 1;
    }
    return false;
}

bool identity_is_chosen(const struct options *options)
{
    return (!options->only || is_listed(options->only)) &&
           !(options->except && is_listed(options->except));
}
