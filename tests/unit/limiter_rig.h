/* A game's thread and its limiter's rules, on a fake clock. */
#pragma once

#include "time/limiter.h"
#include "unit.h"

#define PERIOD (33 * MS)
#define WORK (2 * MS)
/* The places from which the games read the clock. A deeper one is further down the stack. */
enum site {
    SITE_DT = 1,
    SITE_BEFORE_LOOP,
    SITE_LOOP,
    SITE_OTHER_LOOP,
    SITE_LIBRARY = 100,
};

static struct {
    struct limiter limiter;
    enum uncap mode;
    int64_t real_ns;
    int64_t warped_ns;
    int64_t frame_began_ns;
    int64_t cap_ns;        /* the least real time of a frame */
    bool has_one_site;     /* Every read goes through one function, as in an interpreter. */
    int64_t resolution_ns; /* of the game's clock */
    enum uncap method;     /* the last that was settled on */

    /* These belong to the game. */
    int64_t deadline_ns;
    int64_t last_ns;
    int64_t world_ns;
    int64_t least_dt_ns;
    int64_t most_dt_ns;
} sim;

static struct moment now(void)
{
    return (struct moment){{sim.real_ns}, {sim.real_ns + sim.warped_ns}, 1, 0};
}

static int64_t read_at(enum site site)
{
    static const char stack[4096];
    sim.real_ns += US / 2;
    struct clock_read read = {
        now(), {stack, &stack[4000 - (sim.has_one_site ? 0 : 8 * site)]}, EPOCH_MONOTONIC, false};
    struct limiter_answer answer = limiter_clock_read(&sim.limiter, &read);
    sim.warped_ns += answer.warp_ns;
    sim.real_ns += answer.nudge.nap_ns;
    return (read.now.game.ns + answer.nudge.lead_ns) / sim.resolution_ns * sim.resolution_ns;
}

/* Returns the real time that it took. */
static int64_t wait_out(enum wait_kind kind, int64_t span_ns)
{
    struct moment start = now();
    struct game_time deadline = {start.game.ns + span_ns};
    enum wait_plan plan = limiter_plan(&sim.limiter, kind, start.game, &deadline);
    int64_t waited_ns = plan == PLAN_WAIT ? max64(deadline.ns - start.game.ns, 0) : 0;
    sim.real_ns += waited_ns;
    sim.warped_ns += plan == PLAN_WARP ? span_ns : 0;
    limiter_expired(&sim.limiter, kind, plan, start, deadline, now().real);
    return waited_ns;
}

/* The game moves its world on to this time. */
static void tick(int64_t time_ns)
{
    int64_t dt_ns = time_ns - sim.last_ns;
    sim.last_ns = time_ns;
    sim.world_ns += dt_ns;
    sim.least_dt_ns = min64(sim.least_dt_ns, dt_ns);
    sim.most_dt_ns = max64(sim.most_dt_ns, dt_ns);
}

struct pace_seen {
    int64_t frame_ns;
    double clock_rate;
    double speed;
};

/* `between_frames` is what the game does after a present, until its work begins. */
static struct pace_seen play(void (*between_frames)(void), int frames)
{
    struct moment start = now();
    int64_t world_ns = sim.world_ns;
    for (int i = 0; i < frames; i++) {
        sim.real_ns += WORK;
        int64_t work_ns = sim.real_ns - sim.frame_began_ns;
        sim.real_ns = max64(sim.real_ns, sim.frame_began_ns + sim.cap_ns);
        limiter_handover(&sim.limiter);
        struct limiter_report report = limiter_frame(&sim.limiter, sim.mode, now(), work_ns);
        sim.method = report.is_settled ? report.method : sim.method;
        sim.real_ns += report.catch_up_ns;
        sim.frame_began_ns = sim.real_ns;
        between_frames();
    }
    double real_ns = (double)(sim.real_ns - start.real.ns);
    return (struct pace_seen){(int64_t)real_ns / frames,
                              (double)(now().game.ns - start.game.ns) / real_ns,
                              (double)(sim.world_ns - world_ns) / real_ns};
}

static void start_game(enum uncap mode)
{
    sim = (__typeof__(sim)){.mode = mode,
                            .real_ns = NS_PER_S,
                            .frame_began_ns = NS_PER_S,
                            .resolution_ns = 1,
                            .deadline_ns = NS_PER_S + PERIOD,
                            .last_ns = NS_PER_S,
                            .least_dt_ns = NS_FOREVER};
}

static struct pace_seen settle(enum uncap mode, void (*between_frames)(void))
{
    start_game(mode);
    play(between_frames, 40);
    return play(between_frames, 1000);
}

static void sleeps_once(void)
{
    wait_out(WAIT_SLEEP, sim.last_ns + PERIOD - read_at(SITE_BEFORE_LOOP));
    tick(read_at(SITE_DT));
}

static void sleeps_to_running_deadline(void)
{
    wait_out(WAIT_SLEEP, sim.deadline_ns - read_at(SITE_BEFORE_LOOP));
    sim.deadline_ns += PERIOD;
    tick(read_at(SITE_DT));
}

static void rechecks(void)
{
    while (read_at(SITE_LOOP) < sim.last_ns + PERIOD)
        wait_out(WAIT_SYNC, MS);
    tick(read_at(SITE_DT));
}

static void spins(void)
{
    while (read_at(SITE_LOOP) < sim.last_ns + PERIOD)
        continue;
    tick(read_at(SITE_DT));
}

static void spins_to_running_deadline(void)
{
    while (read_at(SITE_LOOP) < sim.deadline_ns)
        continue;
    sim.deadline_ns += PERIOD;
    tick(read_at(SITE_DT));
}

static void rechecks_running_deadline(void)
{
    for (int64_t time_ns; (time_ns = read_at(SITE_LOOP)) < sim.deadline_ns;)
        wait_out(WAIT_SLEEP, sim.deadline_ns - time_ns);
    sim.deadline_ns += PERIOD;
    tick(read_at(SITE_DT));
}

/* The read that ends the wait is also dt's. */
static void keeps_its_read(void)
{
    int64_t time_ns;
    while ((time_ns = read_at(SITE_OTHER_LOOP)) < sim.last_ns + PERIOD)
        wait_out(WAIT_SLEEP, MS);
    tick(time_ns);
}
