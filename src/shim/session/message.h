/* The shim's only way to stderr. */
#ifndef TICKWARP_SHIM_SESSION_MESSAGE_H
#define TICKWARP_SHIM_SESSION_MESSAGE_H

enum message_level {
    MESSAGE_ERROR,  /* always */
    MESSAGE_NOTICE, /* unless quiet */
    MESSAGE_DETAIL, /* if verbose */
};

/* Errors and notices appear once a launch. Keeps errno, and neither waits for a full stderr nor
 * dies of a closed one. `format` must hold no floating-point conversion, which follows the locale.
 */
void message(enum message_level level, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
