/* Every message of the shim goes to stderr through this function. */
#pragma once

enum message_level {
    MESSAGE_ERROR,  /* always */
    MESSAGE_NOTICE, /* unless quiet */
    MESSAGE_DETAIL, /* if verbose */
};

/* Each error and notice appears once in a launch. This keeps errno, does not wait for a full
 * stderr, and survives a closed one. `format` must hold no floating-point conversion, as that
 * follows the locale. */
void message(enum message_level level, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
