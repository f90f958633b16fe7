/* Allocation for the command, which ends with a message if memory runs out. A "new string" anywhere
 * in the command is one that the caller frees, with free or GLib's g_autofree. */
#pragma once

#include <glib.h>
#include <stdarg.h>
#include <stddef.h>

/* These return a new string, made as printf and vprintf would make it. */
char *format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *format_list(const char *format, va_list arguments)
    __attribute__((format(printf, 1, 0), returns_nonnull));

/* This works as reallocarray does. */
void *allocate(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
