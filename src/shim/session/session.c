#include "shim/session/session.h"

struct timeline session_own_timeline = TIMELINE_INITIAL;

struct session session = {
    .options = OPTIONS_DEFAULT,
    .vsync = VSYNC_UNSET,
    .vulkan_vsync = VSYNC_UNSET,
    .page = &page_private,
    .timeline = &session_own_timeline,
};

void session_adopt(const struct options *options)
{
    session.is_logging = options->log != NULL;
    session.quiet = options->quiet;
    session.verbose = options->verbose;
    session.vsync = options_vsync(options);
    session.vulkan_vsync = options_vulkan_vsync(options);
}
