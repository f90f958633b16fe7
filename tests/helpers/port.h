/* The parts of the console port that port.c describes. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* port.c. A main loop calls frame_simulate, then its limiter, then frame_finish. One of the two
 * hands the frame to the renderer, as limit_at says. frame_finish also does what comes before the
 * next frame's clock read. */
bool still_playing(void);
void frame_simulate(int64_t dt_ns);
void frame_finish(void);
void port_work(int64_t ns);
void report(const char *name, int64_t value);
pthread_t thread_start(void *(*function)(void *), void *argument);

/* port_loops.c. loop_find ends the program if the argument names no limiter. */
typedef void main_loop(void);
void loops_set_up(void);
main_loop *loop_find(const char *argument, const char *fallback);

/* port_render.c. render_set_up returns whether some thread has to call render_run.
 * render_reserve takes the frame's slot in the queue, which render_submit otherwise does. */
bool render_set_up(void);
void *render_run(void *unused);
void render_reserve(void);
void render_lock_world(void);
void render_unlock_world(void);
void render_submit(void);
void render_stop(void);

/* port_screen_fake.c or port_screen_glx.c */
void screen_open(void);
void screen_poll(void);
void screen_present(void);

/* port_beside.c */
void beside_start(void);
void beside_run_jobs(void);
void beside_stop(void);
