#include "time/spin.h"
#include "unit.h"

static struct spin spin;
static struct real_time now;

/* Returns how many reads it takes until one is a spin, or 0 if a million are not enough. */
static int reads_until_spin(struct spin_rule rule, int64_t gap_ns)
{
    spin_reset(&spin);
    for (int reads = 1; reads <= 1000000; reads++) {
        now.ns += gap_ns;
        if (spin_note_read(&spin, &rule, now))
            return reads;
    }
    return 0;
}

static void a_spin_needs_both_its_reads_and_its_time(void **state)
{
    struct spin_rule rule = {.gap_ns = 100 * US, .reads = 200, .busy_ns = MS};
    assert_int_equal(reads_until_spin(rule, 50 * US), 201);
    assert_int_equal(reads_until_spin(rule, US), 1001);
    assert_int_equal(reads_until_spin(rule, 101 * US), 0);
}

static void a_gap_starts_the_run_again(void **state)
{
    struct spin_rule rule = {.gap_ns = 100 * US, .reads = 2};
    assert_int_equal(reads_until_spin(rule, US), 3);
    now.ns += MS;
    assert_false(spin_note_read(&spin, &rule, now));
    assert_false(spin_note_read(&spin, &rule, now));
    assert_true(spin_note_read(&spin, &rule, now));
}

static void a_run_that_survives_gaps_is_a_spin_by_its_count_or_its_age(void **state)
{
    struct spin_rule rule = {.gap_ns = 100 * US, .survives_gaps = true, .reads = 10, .busy_ns = MS};
    assert_int_equal(reads_until_spin(rule, MS), 0);
    rule.certain_reads = 500;
    assert_int_equal(reads_until_spin(rule, MS), 501);
    rule.certain_age_ns = 100 * MS;
    assert_int_equal(reads_until_spin(rule, MS), 101);
}

RUN_TESTS(TEST(a_spin_needs_both_its_reads_and_its_time), TEST(a_gap_starts_the_run_again),
          TEST(a_run_that_survives_gaps_is_a_spin_by_its_count_or_its_age))
