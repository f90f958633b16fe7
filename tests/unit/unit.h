/* cmocka, and a seeded random source for property tests. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/units.h"

#define MS NS_PER_MS
#define US NS_PER_US

/* cmocka's own range check is unsigned. */
#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        double value_ = (double)(value);                                                           \
        if (!(value_ >= (double)(low) && value_ <= (double)(high)))                                \
            fail_msg("%s is %.9g, not %.9g to %.9g", #value, value_, (double)(low),                \
                     (double)(high));                                                              \
    } while (0)

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        cmocka_set_message_output(CM_OUTPUT_TAP);                                                  \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }
#define TEST cmocka_unit_test

#define option_named(name) option_find(name, strlen(name))

/* From `low` to `high`, both included. */
static inline int64_t random_between(uint64_t *seed, int64_t low, int64_t high)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (int64_t)((*seed >> 16) % (uint64_t)(high - low + 1));
}
