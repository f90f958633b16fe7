/* The command's messages and exit statuses. */
#ifndef TICKWARP_CLI_SAY_H
#define TICKWARP_CLI_SAY_H

enum {
    EXIT_USAGE = 2,
    EXIT_NOT_RUNNABLE = 126,
    EXIT_NOT_FOUND = 127,
};

/* One line on stderr, after "tickwarp: ". */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A new string. Ends the command if memory has run out. */
char *format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

#endif
