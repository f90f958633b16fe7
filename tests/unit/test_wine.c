#include "shim/host/wine_stack.h"
#include "shim/wine/history.h"
#include "shim/wine/timers.h"
#include "unit.h"

#define START_NS (1000 * MS)

static struct game_time at(int64_t ms)
{
    return (struct game_time){START_NS + ms * MS};
}

static struct wine_objects object(uintptr_t handle)
{
    return wine_objects_of((void *[]){(void *)handle}, 1);
}

static void time_out(struct wine_history *history, struct wine_objects objects, int times)
{
    for (int i = 0; i < times; i++)
        wine_history_note(history, objects, true);
}

static void three_timeouts_make_a_habit_and_two_signals_end_it(void **state)
{
    struct wine_history history = {0};
    time_out(&history, object(4), 2);
    assert_false(wine_history_expect_timeout(&history, object(4)));
    time_out(&history, object(4), 1);
    assert_true(wine_history_expect_timeout(&history, object(4)));
    assert_false(wine_history_expect_timeout(&history, object(8)));
    time_out(&history, object(4), 100);
    wine_history_note(&history, object(4), false);
    assert_true(wine_history_expect_timeout(&history, object(4)));
    wine_history_note(&history, object(4), false);
    assert_false(wine_history_expect_timeout(&history, object(4)));
}

static void a_job_that_is_late_every_other_time_is_no_habit(void **state)
{
    struct wine_history history = {0};
    assert_false(wine_history_were_signalled(&history, object(4)));
    for (int i = 0; i < 100; i++) {
        wine_history_note(&history, object(4), i % 2);
        assert_false(wine_history_expect_timeout(&history, object(4)));
    }
    assert_true(wine_history_were_signalled(&history, object(4)));
    assert_false(wine_history_were_signalled(&history, object(8)));
}

static void a_habit_outlasts_other_waits_but_not_its_handle(void **state)
{
    struct wine_history history = {0};
    for (uintptr_t other = 8; other < 400; other += 4) {
        time_out(&history, object(4), 1);
        time_out(&history, object(other), 1);
        for (uintptr_t job = 400; job < 500; job += 4)
            wine_history_note(&history, object(job), false);
    }
    assert_true(wine_history_expect_timeout(&history, object(4)));
    assert_false(wine_history_expect_timeout(&history,
                                             wine_objects_of((void *[]){(void *)4, (void *)8}, 2)));
    wine_history_forget(&history, 4);
    assert_false(wine_history_expect_timeout(&history, object(4)));
}

static void a_long_wait_counts_only_if_it_asks_for_what_was_cut(void **state)
{
    struct wine_history history = {0};
    assert_true(wine_history_is_short(&history, at(0), at(125)));
    assert_false(wine_history_is_short(&history, at(0), at(126)));
    wine_history_ended(&history, at(5000));
    wine_history_ended(&history, at(10));
    assert_true(wine_history_is_short(&history, at(0), at(5033)));
    assert_false(wine_history_is_short(&history, at(0), at(5126)));
    assert_false(wine_history_is_short(&history, at(6000), at(6126)));
}

static void a_timer_is_known_until_it_is_taken_or_forgotten(void **state)
{
    struct wine_timers timers = {0};
    struct wine_timer found;
    assert_false(wine_timers_find(&timers, 0, &found));
    wine_timers_set(&timers, (struct wine_timer){4, 0, at(30)});
    assert_false(wine_timers_find(&timers, 4 + 4 * WINE_TIMER_SLOTS, &found));
    wine_timers_forget(&timers, 4 + 4 * WINE_TIMER_SLOTS);
    assert_true(wine_timers_find(&timers, 4, &found));
    assert_int_equal(found.due.ns, at(30).ns);
    wine_timers_take(&timers, found, at(1));
    assert_false(wine_timers_find(&timers, 4, &found));
    wine_timers_set(&timers, (struct wine_timer){4, 30, at(30)});
    wine_timers_forget(&timers, 4);
    assert_false(wine_timers_find(&timers, 4, &found));
}

static void a_timer_that_is_set_during_a_wait_keeps_its_new_time(void **state)
{
    struct wine_timers timers = {0};
    struct wine_timer before = {4, 0, at(30)};
    struct wine_timer after = {4, 0, at(90)};
    wine_timers_set(&timers, before);
    assert_true(wine_timers_is_unchanged(&timers, before));
    wine_timers_set(&timers, after);
    assert_false(wine_timers_is_unchanged(&timers, before));
    wine_timers_take(&timers, before, at(30));
    assert_true(wine_timers_is_unchanged(&timers, after));
}

static int64_t due_after_taking_at(int64_t ms)
{
    struct wine_timers timers = {0};
    struct wine_timer timer = {4, 30, at(30)};
    wine_timers_set(&timers, timer);
    wine_timers_take(&timers, timer, at(ms));
    assert_true(wine_timers_find(&timers, 4, &timer));
    return (timer.due.ns - START_NS) / MS;
}

static void a_periodic_timer_keeps_its_beat_unless_it_fires_early(void **state)
{
    assert_int_equal(due_after_taking_at(30), 60);
    assert_int_equal(due_after_taking_at(32), 60);
    assert_int_equal(due_after_taking_at(100), 120);
    assert_int_equal(due_after_taking_at(5), 35);
}

static void a_signal_that_is_long_overdue_has_gone_elsewhere(void **state)
{
    struct wine_timer once = {4, 0, at(30)};
    struct wine_timer periodic = {4, 30, at(30)};
    assert_int_equal(wine_timer_next(once, at(0)).ns, at(30).ns);
    assert_int_equal(wine_timer_next(once, at(31)).ns, at(30).ns);
    assert_int_equal(wine_timer_next(once, at(50)).ns, NS_FOREVER);
    assert_int_equal(wine_timer_next(periodic, at(100)).ns, at(120).ns);
}

#ifdef __x86_64__
#define WINDOWS_STACK 0x200000

static uint64_t block[0x3000 / 8];
static _Alignas(64) uint64_t call_stack[128];
static uint64_t *const frame = &call_stack[64];

static void enter_system_call(size_t frame_offset, uint64_t stack_base)
{
    memset(block, 0, sizeof(block));
    block[1] = stack_base;
    block[2] = stack_base - 0x10000;
    block[frame_offset / 8] = (uintptr_t)frame;
    frame[0x88 / 8] = stack_base - 0x100;
}

static void the_stack_pointer_is_found_only_inside_a_system_call(void **state)
{
    assert_null(wine_stack_pointer());
    for (size_t offset = 0x328; offset <= 0x378; offset += 0x50) {
        enter_system_call(offset, WINDOWS_STACK);
        assert_ptr_equal(wine_stack_find(block, call_stack), WINDOWS_STACK - 0x100);
        assert_null(wine_stack_find(block, frame + 1));
        frame[0x88 / 8] = WINDOWS_STACK + 8;
        assert_null(wine_stack_find(block, call_stack));
    }
    enter_system_call(0x330, WINDOWS_STACK);
    block[0x328 / 8] = 0x440;
    assert_null(wine_stack_find(block, call_stack));
}

static void a_32_bit_program_in_a_64_bit_process_has_its_own_stack(void **state)
{
    static uint32_t registers[64] = {0x14c << 16, [1 + 0xc4 / 4] = WINDOWS_STACK - 0x40};
    enter_system_call(0x328, (uintptr_t)registers);
    block[0x1488 / 8] = (uintptr_t)registers;
    block[0x1808 / 8] = UINT64_C(0x2000) << 32;
    memcpy(&block[0x2000 / 8], (uint32_t[]){0, WINDOWS_STACK, WINDOWS_STACK - 0x1000}, 12);
    assert_ptr_equal(wine_stack_find(block, call_stack), WINDOWS_STACK - 0x40);
    registers[0] = 0x1c4 << 16;
    assert_null(wine_stack_find(block, call_stack));
}

#define STACK_TESTS                                                                                \
    TEST(the_stack_pointer_is_found_only_inside_a_system_call),                                    \
        TEST(a_32_bit_program_in_a_64_bit_process_has_its_own_stack)
#else
#define STACK_TESTS
#endif

RUN_TESTS(TEST(three_timeouts_make_a_habit_and_two_signals_end_it),
          TEST(a_job_that_is_late_every_other_time_is_no_habit),
          TEST(a_habit_outlasts_other_waits_but_not_its_handle),
          TEST(a_long_wait_counts_only_if_it_asks_for_what_was_cut),
          TEST(a_timer_is_known_until_it_is_taken_or_forgotten),
          TEST(a_timer_that_is_set_during_a_wait_keeps_its_new_time),
          TEST(a_periodic_timer_keeps_its_beat_unless_it_fires_early),
          TEST(a_signal_that_is_long_overdue_has_gone_elsewhere), STACK_TESTS)
