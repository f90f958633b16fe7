/* In a game that is built with ThreadSanitizer, the sanitizer sees our calls of memcpy, snprintf
 * and so on, but not the atomic operations that keep them apart. It would report races that are not
 * there. So code that shares memory between threads tells it to look away. In any other game these
 * do nothing. */
#pragma once

void AnnotateIgnoreWritesBegin(const char *file, int line) __attribute__((weak));
void AnnotateIgnoreWritesEnd(const char *file, int line) __attribute__((weak));

static inline void race_detector_suspend(void)
{
#ifndef SHIM_IS_INSTRUMENTED
    if (AnnotateIgnoreWritesBegin)
        AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
#endif
}

static inline void race_detector_resume(void)
{
#ifndef SHIM_IS_INSTRUMENTED
    if (AnnotateIgnoreWritesEnd)
        AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
#endif
}
