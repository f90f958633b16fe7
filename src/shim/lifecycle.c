#include "shim/lifecycle.h"

#include <errno.h>
#include <stdlib.h>

#include "shim/audio/alsa_deck.h"
#include "shim/control/steering.h"
#include "shim/frame/surface.h"
#include "shim/host/callers.h"
#include "shim/host/next.h"
#include "shim/link/imports.h"
#include "shim/link/layer_switch.h"
#include "shim/log/log.h"
#include "shim/session/background.h"
#include "shim/session/message.h"
#include "shim/session/setup.h"
#include "shim/time/mode_probe.h"
#include "shim/time/simulation.h"
#include "shim/time/timer_table.h"

/* Only the thread that forked lives on in the child. Each part forgets what belonged to
 * the others. */
static void after_fork_in_child(void)
{
    background_after_fork();
    mode_probe_after_fork();
    simulation_after_fork();
    timer_table_after_fork();
    alsa_after_fork();
    log_after_fork();
    steering_after_fork();
    surface_after_fork();
}

void lifecycle_exit_abruptly(void)
{
    log_drain(true);
    session_end();
}

/* A hook may have set the session up already. The rest is what a hook could not safely do. */
__attribute__((constructor)) static void start(void)
{
    int saved_errno = errno;
    session_ensure();
    this_thread.runs_loop = true;
    timer_table_init();
    pthread_atfork(NULL, NULL, after_fork_in_child);
    at_quick_exit(lifecycle_exit_abruptly);
    /* The environment may be changed only by a preload, which runs before there are
     * other threads. */
    if (next_is_preloaded()) {
        session_export_page();
        if (session.options.has_variable || session_page() != &page_private)
            layer_switch_on();
    }
    message(MESSAGE_DETAIL, "loaded into %s (pid %d)%s", program_invocation_short_name, getpid(),
            session.options.disable ? ", which is left alone" : "");
    imports_hook_new();
    errno = saved_errno;
}

__attribute__((destructor)) static void end(void)
{
    log_drain(false);
    session_end();
}
