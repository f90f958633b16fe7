/* Finds the stack pointer of a Windows program under Wine. Wine moves to a stack of its own for
 * each system call, so the depth at which a call reaches us says nothing about who made it. */
#pragma once

#include <stddef.h>

#include "shim/host/hook.h"

/* This thread's environment block (TEB), or NULL if Wine does not run the thread. shim/wine sets it
 * when the thread first talks to wineserver. The segment registers cannot tell us, because other
 * threads inherit them from their creators. */
extern THREAD_LOCAL const void *wine_thread_block;

/* Returns the stack pointer that is saved in a thread's block, if `here` lies on the stack of its
 * current system call. Otherwise it returns NULL. */
const void *wine_stack_find(const void *block, const void *here);

/* Returns the Windows side's stack pointer at the current system call, or NULL if this is not a
 * Wine thread inside one. It is safe in a signal handler. */
static inline const void *wine_stack_pointer(void)
{
    const void *block = wine_thread_block;
    return block ? wine_stack_find(block, __builtin_frame_address(0)) : NULL;
}
