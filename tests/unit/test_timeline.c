#include <pthread.h>

#include "time/timeline.h"
#include "unit.h"

static struct timeline timeline;
static _Atomic int64_t fake_ns;

static struct real_time fake_now(void)
{
    return (struct real_time){atomic_load(&fake_ns)};
}

static struct real_time ticking_now(void)
{
    return (struct real_time){atomic_fetch_add(&fake_ns, 1000)};
}

static int64_t game_ns(void)
{
    return timeline_read(&timeline, fake_now).game.ns;
}

static void start_at(double speed)
{
    fake_ns = 1000 * NS_PER_S;
    timeline_init(&timeline);
    assert_false(timeline_is_bent(&timeline));
    timeline_bend(&timeline, (int64_t[EPOCH_COUNT]){0, 5, 6, 7, 8});
    timeline_set_speed(&timeline, speed, fake_now);
}

static void runs_at_its_speed_from_the_change(void **state)
{
    start_at(0.5);
    assert_int_equal(game_ns(), 1000 * NS_PER_S);
    fake_ns += 10 * NS_PER_S;
    assert_int_equal(game_ns(), 1005 * NS_PER_S);
    timeline_set_speed(&timeline, 4, fake_now);
    fake_ns += NS_PER_S;
    assert_int_equal(game_ns(), 1009 * NS_PER_S);
    timeline_warp(&timeline, NS_PER_S);
    timeline_warp(&timeline, -NS_PER_S);
    assert_int_equal(game_ns(), 1010 * NS_PER_S);
}

static void the_first_epochs_stand(void **state)
{
    start_at(2);
    timeline_bend(&timeline, (int64_t[EPOCH_COUNT]){1, 1, 1, 1, 1});
    assert_int_equal(timeline.epoch_ns[EPOCH_REALTIME], 5);
}

static void changes_are_continuous(void **state)
{
    uint64_t seed = 2;
    start_at(1);
    for (int i = 0; i < 10000; i++) {
        int64_t before = game_ns();
        timeline_set_speed(&timeline, (double)random_between(&seed, 1, 10000) / 100, fake_now);
        assert_int_equal(game_ns(), before);
        fake_ns += random_between(&seed, 0, 100 * NS_PER_S);
        assert_true(game_ns() >= before);
    }
}

static jmp_buf death;

static struct real_time die_on_second_read(void)
{
    static int reads;
    if (++reads == 2)
        longjmp(death, 1);
    return fake_now();
}

static void a_reader_finishes_a_dead_writers_change(void **state)
{
    start_at(10);
    if (!setjmp(death)) {
        timeline_set_speed(&timeline, 0.1, die_on_second_read);
        fail();
    }
    fake_ns += NS_PER_S;

    assert_int_equal(game_ns(), 1010 * NS_PER_S);
    fake_ns += 10 * NS_PER_S;
    assert_between(game_ns(), 1011 * NS_PER_S - 2, 1011 * NS_PER_S + 2);
}

static void *count_steps_back(void *steps)
{
    int64_t last = 0;
    for (int i = 0; i < 200000; i++) {
        int64_t now = timeline_read(&timeline, ticking_now).game.ns;
        *(int *)steps += now < last;
        last = now;
    }
    return NULL;
}

static void never_steps_back_under_readers(void **state)
{
    pthread_t readers[3];
    int steps[3] = {0};
    start_at(1);
    for (int i = 0; i < 3; i++)
        pthread_create(&readers[i], NULL, count_steps_back, &steps[i]);
    for (int i = 0; i < 100000; i++)
        timeline_set_speed(&timeline, i % 2 ? SPEED_MAX : SPEED_MIN, ticking_now);
    for (int i = 0; i < 3; i++) {
        pthread_join(readers[i], NULL);
        assert_int_equal(steps[i], 0);
    }
}

static void allow(int64_t floor_ns, int64_t ceiling_ns)
{
    timeline_allow(&timeline, (struct game_time){floor_ns}, (struct game_time){ceiling_ns},
                   fake_now);
}

static void time_at_the_ceiling_is_not_made_up_for(void **state)
{
    start_at(2);
    int64_t start_ns = game_ns();
    timeline_ensure_ceiling(&timeline, fake_now);
    fake_ns += NS_PER_S;
    assert_int_equal(game_ns(), start_ns);
    allow(start_ns + 10 * MS, start_ns + 50 * MS);
    assert_int_equal(game_ns(), start_ns + 10 * MS);
    fake_ns += 10 * MS;
    assert_int_equal(game_ns(), start_ns + 30 * MS);
    fake_ns += NS_PER_S;
    allow(0, NO_CEILING);
    fake_ns += NS_PER_S;
    assert_int_equal(game_ns(), start_ns + 2050 * MS);
}

static void never_steps_back_as_the_ceiling_comes_and_goes(void **state)
{
    pthread_t reader;
    int steps = 0;
    uint64_t seed = 10;
    start_at(3);
    pthread_create(&reader, NULL, count_steps_back, &steps);
    for (int i = 0; i < 100000; i++) {
        timeline_ensure_ceiling(&timeline, ticking_now);
        int64_t now_ns = timeline_read(&timeline, ticking_now).game.ns;
        allow(now_ns + random_between(&seed, -9000, 9000),
              i % 3 ? now_ns + random_between(&seed, 0, 20000) : NO_CEILING);
    }
    pthread_join(reader, NULL);
    assert_int_equal(steps, 0);
}

static void a_dead_writers_turn_runs_out(void **state)
{
    start_at(1);
    int64_t first = timeline_lock(&timeline, ticking_now);
    assert_true(first);
    assert_false(timeline_lock(&timeline, ticking_now));
    fake_ns += NS_PER_S;
    int64_t second = timeline_lock(&timeline, ticking_now);
    assert_true(second);
    /* The first writer was only stopped, and goes on. */
    timeline_unlock(&timeline, first);
    assert_false(timeline_lock(&timeline, ticking_now));
    timeline_unlock(&timeline, second);
    assert_true(timeline_lock(&timeline, ticking_now));
}

static void real_spans_round_up_and_saturate(void **state)
{
    assert_int_equal(timeline_real_span(0, 2), 0);
    assert_int_equal(timeline_real_span(-5, 2), 0);
    assert_int_equal(timeline_real_span(1, 100), 1);
    assert_between(timeline_real_span(MS, 0.25), 4 * MS, 4 * MS + 1);
    assert_int_equal(timeline_real_span(NS_FOREVER, 0.01), NS_FOREVER);
    assert_between(ns_from_parts(INT64_MAX, 0), NS_FOREVER - NS_PER_S, NS_FOREVER);
}

RUN_TESTS(TEST(runs_at_its_speed_from_the_change), TEST(the_first_epochs_stand),
          TEST(changes_are_continuous), TEST(a_reader_finishes_a_dead_writers_change),
          TEST(never_steps_back_under_readers), TEST(time_at_the_ceiling_is_not_made_up_for),
          TEST(never_steps_back_as_the_ceiling_comes_and_goes), TEST(a_dead_writers_turn_runs_out),
          TEST(real_spans_round_up_and_saturate))
