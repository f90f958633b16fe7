#include <stdlib.h>
#include <string.h>

#include "shim/log/row.h"
#include "unit.h"

static void a_row_has_its_figures(void **state)
{
    const double expected[] = {60, 16.666667, 8.3333, 2.1667, 14, 0.5, 59.94, 0.5, 123456789, 3, 1};
    struct log_row row = {16666667, 8333333, 14 * MS, 500 * US, 123456789,
                          59.94F,   0.5F,    3,       true,     1};
    char text[LOG_ROW_MAX + 1] = "";
    logrow_format(&row, 0, text);
    char *cell = text;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_true(strtod(cell, &cell) == expected[i]);
        assert_int_equal(*cell++, i + 1 < COUNT_OF(expected) ? ',' : '\n');
    }
    assert_int_equal(*cell, '\0');
}

static void extreme_rows_fit(void **state)
{
    struct log_row row = {INT64_MAX / 2, INT64_MAX / 2, -1,         0,    INT64_MAX,
                          100000,        100,           UINT32_MAX, true, 1};
    char text[LOG_ROW_MAX];
    for (uint64_t offset = 0; offset < LOG_BLOCK; offset++)
        assert_between(logrow_format(&row, offset, text), 30, LOG_ROW_MAX);
}

static void no_row_crosses_a_block(void **state)
{
    uint64_t seed = 5;
    uint64_t offset = 321;
    struct log_row row = {.cap = 60, .speed = 1};
    char text[LOG_ROW_MAX];
    for (int i = 0; i < 100000; i++) {
        row.frametime_ns = random_between(&seed, US, i % 50 ? 20 * MS : 900 * MS);
        row.game_dt_ns = row.frametime_ns;
        row.wait_ns = random_between(&seed, 0, row.frametime_ns);
        row.elapsed_ns += row.frametime_ns;
        size_t length = logrow_format(&row, offset, text);
        assert_int_equal(offset / LOG_BLOCK, (offset + length - 1) / LOG_BLOCK);
        offset += length;
    }
    assert_between(offset, 5000000, 9000000);
}

static void the_header_has_seven_plain_values(void **state)
{
    struct log_system system = {0};
    char long_name[300];
    char text[LOG_HEADER_MAX + 1] = "";
    memset(long_name, 'x', sizeof(long_name) - 1);
    long_name[sizeof(long_name) - 1] = '\0';
    logrow_set_field(&system, LOG_GPU, " llvmpipe (LLVM 15, \"256\" bits)\r\nmore");
    logrow_set_field(&system, LOG_CPU, NULL);
    logrow_header(&system, text);
    assert_string_equal(text,
                        "os,cpu,gpu,ram,kernel,driver,cpuscheduler\n"
                        ",,llvmpipe (LLVM 15 256 bits),,,,\n"
                        "fps,frametime,game_dt,work,wait,swap,cap,speed,elapsed,window,paused\n");
    for (int field = 0; field < LOG_FIELD_COUNT; field++)
        logrow_set_field(&system, field, long_name);
    assert_between(logrow_header(&system, text), 700, LOG_HEADER_MAX - 1);
}

static void no_field_becomes_a_formula(void **state)
{
    struct log_system system;
    logrow_set_field(&system, LOG_GPU, "\t= +-@cmd|'x'!A1;=2+2");
    assert_string_equal(system.fields[LOG_GPU], "cmd|'x'!A1 =2+2");
}

RUN_TESTS(TEST(no_field_becomes_a_formula), TEST(a_row_has_its_figures), TEST(extreme_rows_fit),
          TEST(no_row_crosses_a_block), TEST(the_header_has_seven_plain_values))
