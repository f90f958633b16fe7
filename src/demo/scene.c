#include "demo/scene.h"

#include <math.h>

#include "demo/draw.h"
#include "demo/jump_view.h"
#include "demo/look.h"

#define LANES_TOP 108
#define LANE_HEIGHT 100
#define TRACK_LEFT 226
#define TRACK_WIDTH 410.0
#define TRACK_METRES 50
#define ARM_X 718
#define ARM_LENGTH 58
#define ARM_TRAIL 0.2
#define RANGE_LEFT 806
#define RANGE_SCALE 21.0
#define JUMPS_TOP (LANES_TOP + TICK_COUNT * LANE_HEIGHT + 22)
#define FIRST_JUMP_TIME 0.3
#define JUMP_INTERVAL 1.5

static const struct {
    const char *name;
    const char *rule;
    uint32_t color;
} looks[TICK_COUNT] = {
    {"Frame-locked", "x += 10 / 30", 0xffa24d},
    {"Delta time", "x += 10 * dt", 0x4fd6a4},
    {"Accumulator", "30 fixed steps a second", 0x5cb3ff},
    {"Interpolated", "fixed steps, blended", 0xc69bff},
};

void scene_init(struct scene *scene, const char *caption, int alone)
{
    *scene = (struct scene){.caption = caption, .alone = alone, .next_jump = FIRST_JUMP_TIME};
    for (int i = 0; i < JUMP_RULE_COUNT; i++)
        scene->jumpers[i].rule = i;
    for (int i = 0; i < TICK_COUNT; i++) {
        /* Starting with half a step owed keeps jitter at 30 FPS from giving no step in one frame
         * and two in the next. */
        scene->lanes[i] = (struct lane){.tick = i, .owed = 0.5 / TICK_RATE, .state.since_hit = 1};
    }
}

const struct snapshot *scene_past(const struct scene *scene, int age)
{
    return &scene->history[(age < scene->frames ? scene->frames - age : 0) % SCENE_HISTORY];
}

static void advance_jumpers(struct scene *scene, double time, double dt, bool jumps)
{
    jumps |= scene->alone == ALL_LANES && time >= scene->next_jump;
    if (jumps)
        scene->next_jump = time + JUMP_INTERVAL;
    for (int i = 0; i < JUMP_RULE_COUNT; i++) {
        jumper_advance(&scene->jumpers[i], dt);
        if (jumps)
            jumper_take_off(&scene->jumpers[i]);
    }
}

void scene_advance(struct scene *scene, double dt, bool jumps)
{
    double time = scene_past(scene, 0)->time + dt;
    struct snapshot *shown = &scene->history[++scene->frames % SCENE_HISTORY];
    shown->time = time;
    for (int i = 0; i < TICK_COUNT; i++) {
        lane_advance(&scene->lanes[i], dt);
        shown->lanes[i] = lane_view(&scene->lanes[i]);
    }
    advance_jumpers(scene, time, dt, jumps);
}

static double track_x(double metres)
{
    return TRACK_LEFT + fmod(metres, TRACK_METRES) * TRACK_WIDTH / TRACK_METRES;
}

/* Draws two bones from a joint. Angles are measured from straight down, towards the front. */
static void draw_limb(double x, double y, double upper, double lower, double length, double width)
{
    double joint_x = x + length * sin(upper);
    double joint_y = y + length * cos(upper);
    draw_line(x, y, joint_x, joint_y, width);
    draw_line(joint_x, joint_y, joint_x + length * sin(lower), joint_y + length * cos(lower),
              width);
}

static void draw_runner(double metres, double ground, uint32_t color)
{
    double gait = metres * 1.1;
    double x = track_x(metres);
    double hip = ground - 27 - 2 * fabs(sin(gait));
    for (int side = 0; side < 2; side++) {
        double phase = gait + side * M_PI;
        double thigh = 0.25 + 0.8 * sin(phase);
        draw_color(side ? color : (color >> 1 & 0x7f7f7f) + 0x101010, 1);
        draw_limb(x, hip, thigh, thigh - 0.95 - 0.75 * cos(phase + 0.6), 13, 5);
        draw_limb(x + 5, hip - 17, -0.9 * sin(phase) - 0.1, 1.5 - 0.9 * sin(phase), 10, 4);
    }
    draw_line(x, hip, x + 5, hip - 17, 7);
    draw_dot(x + 8, hip - 28, 12);
}

static void draw_track(double ground)
{
    draw_color(RULE, 1);
    draw_box(TRACK_LEFT, ground, TRACK_WIDTH + 1, 2);
    for (int metres = 0; metres <= TRACK_METRES; metres += 5)
        draw_box(TRACK_LEFT + round(metres * TRACK_WIDTH / TRACK_METRES), ground + 2, 1,
                 metres % 10 ? 3 : 6);
}

static void draw_arm(const struct scene *scene, int lane, double top)
{
    double now = scene_past(scene, 0)->time;
    for (int age = scene->alone == ALL_LANES ? SCENE_HISTORY - 1 : 0; age >= 0; age--) {
        const struct snapshot *past = scene_past(scene, age);
        double fade = 1 - (now - past->time) / ARM_TRAIL;
        double angle = 0.85 * sin(past->lanes[lane].arm_phase);
        double x = ARM_X + ARM_LENGTH * sin(angle);
        double y = top + ARM_LENGTH * cos(angle);
        bool repeats = age > 0 && past->lanes[lane].arm_phase ==
                                      scene_past(scene, age - 1)->lanes[lane].arm_phase;
        if (fade <= 0 || repeats)
            continue;
        draw_color(looks[lane].color, age ? 0.15 + 0.4 * fade : 1);
        draw_line(ARM_X, top, x, y, age ? 1 : 4);
        draw_dot(x, y, age ? 4 : 13);
    }
    draw_color(BRIGHT, 1);
    draw_dot(ARM_X, top, 6);
}

static void draw_range(const struct state *state, double y, uint32_t color)
{
    double wall = RANGE_LEFT + WALL_START * RANGE_SCALE;
    for (int i = 0; i < BULLETS; i++) {
        double x = RANGE_LEFT + state->bullets[i].x * RANGE_SCALE;
        draw_color(state->bullets[i].x > WALL_START ? ALARM : color, 1);
        if (state->bullets[i].flying)
            draw_line(x - 6, y, x - 2, y, 4);
    }
    draw_color(0x56627a, 1);
    draw_line(RANGE_LEFT - 10, y, RANGE_LEFT + 2, y, 9);
    draw_line(RANGE_LEFT - 9, y, RANGE_LEFT - 12, y + 12, 6);
    draw_box(round(wall), y - 26, round(WALL_THICKNESS * RANGE_SCALE), 52);
    draw_color(color, fmax(1 - state->since_hit * 8, 0));
    for (int spark = -1; spark <= 1; spark += 2)
        draw_line(wall - 3, y + 5 * spark, wall - 7, y + 11 * spark, 2);
    draw_color(ALARM, 1);
    if (state->through_wall)
        draw_text(CANVAS_WIDTH - MARGIN, y + 42, TEXT_SMALL, 1, "%d went through",
                  state->through_wall);
}

static void draw_lane(const struct scene *scene, int lane)
{
    const struct snapshot *now = scene_past(scene, 0);
    const struct snapshot *then = scene_past(scene, SCENE_HISTORY - 1);
    const struct state *state = &now->lanes[lane];
    double top = LANES_TOP + lane * LANE_HEIGHT;
    double speed = (state->runner - then->lanes[lane].runner) / fmax(now->time - then->time, 1e-6);

    draw_color(RULE, 0.6);
    draw_box(MARGIN, top, CANVAS_WIDTH - 2 * MARGIN, 1);
    draw_color(looks[lane].color, 1);
    draw_text(MARGIN, top + 32, TEXT_MEDIUM, 0, "%s", looks[lane].name);
    draw_color(DIM, 1);
    draw_text(MARGIN, top + 52, TEXT_SMALL, 0, "%s", looks[lane].rule);
    draw_color(fabs(speed - RUN_SPEED) > 1 ? ALARM : BRIGHT, 1);
    if (scene->alone == ALL_LANES)
        draw_text(MARGIN, top + 80, TEXT_MEDIUM, 0, "%.1f m/s", speed);

    draw_track(top + 82);
    draw_runner(state->runner, top + 82, looks[lane].color);
    draw_arm(scene, lane, top + 20);
    draw_range(state, top + 48, looks[lane].color);
}

static void draw_marker(double time)
{
    double x = track_x(RUN_SPEED * time);
    draw_color(BRIGHT, 0.35);
    for (int y = LANES_TOP; y < LANES_TOP + TICK_COUNT * LANE_HEIGHT - 12; y += 10)
        draw_line(x, y, x, y + 4, 2);
    draw_color(BRIGHT, 1);
    draw_dot(x, LANES_TOP, 7);
    draw_text(x, LANES_TOP - 12, TEXT_SMALL, 0.5, "should be here");
}

static void draw_headings(const struct scene *scene)
{
    const struct snapshot *now = scene_past(scene, 0);
    double frames = fmin((double)scene->frames, SCENE_HISTORY - 1);
    double span = fmax(now->time - scene_past(scene, SCENE_HISTORY - 1)->time, 1e-6);
    draw_color(BRIGHT, 1);
    draw_text(MARGIN, 42, TEXT_LARGE, 0, "Four ways to run at 10 m/s");
    draw_text(CANVAS_WIDTH - MARGIN, 42, TEXT_LARGE, 1, "%.0f FPS", frames / span);
    draw_color(looks[TICK_FRAME_LOCKED].color, 1);
    draw_text(CANVAS_WIDTH - MARGIN - 130, 42, TEXT_MEDIUM, 1, "%.40s", scene->caption);
    draw_color(DIM, 1);
    draw_text(MARGIN, 65, TEXT_SMALL, 0, "A game tuned for 30 FPS, and locked to it");
    draw_text(CANVAS_WIDTH - MARGIN, 65, TEXT_SMALL, 1, "all figures by the game clock");
    draw_text(ARM_X, LANES_TOP - 12, TEXT_SMALL, 0.5, "each pose");
    draw_text(CANVAS_WIDTH - MARGIN - 68, LANES_TOP - 12, TEXT_SMALL, 0.5, "a thin wall");
    for (int metres = 0; metres <= TRACK_METRES; metres += 10)
        draw_text(TRACK_LEFT + metres * TRACK_WIDTH / TRACK_METRES,
                  LANES_TOP + TICK_COUNT * LANE_HEIGHT + 8, TEXT_SMALL, 0.5, "%d m", metres);
}

void scene_draw(const struct scene *scene, int window_width, int window_height)
{
    double time = scene_past(scene, 0)->time;
    draw_begin(window_width, window_height, BACKGROUND);
    if (scene->alone == ALL_LANES) {
        draw_headings(scene);
        draw_marker(time);
        jump_view_draw_lane(scene->jumpers, JUMPS_TOP);
    } else if (scene->alone >= FIRST_JUMP) {
        jump_view_draw_alone(&scene->jumpers[scene->alone - FIRST_JUMP], time);
    }
    for (int lane = 0; lane < TICK_COUNT; lane++) {
        if (scene->alone == ALL_LANES || scene->alone == lane)
            draw_lane(scene, lane);
    }
    draw_end();
}
