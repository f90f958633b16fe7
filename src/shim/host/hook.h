/* What every hook needs from the compiler. */
#pragma once

#define EXPORT __attribute__((visibility("default")))
/* With the default model, a thread's first access could allocate. */
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
/* In the body of a hook, this is an address in the code that called it. */
#define CALLER __builtin_return_address(0)
/* Takes the parentheses off a list of parameters that was passed to a macro. */
#define UNPACK(...) __VA_ARGS__
