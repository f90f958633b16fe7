#include "demo/jump_view.h"

#include <math.h>

#include "demo/draw.h"
#include "demo/look.h"

#define LANE_LEFT 226
#define LANE_SHARE 360
#define LANE_SCALE 50.0
#define ALONE_SCALE 210.0
/* These are in metres. */
#define BODY_SIDE 0.4
#define MARK_REACH 0.7
#define TOO_LOW 0.05

static const struct {
    const char *name;
    const char *rule;
    uint32_t color;
} looks[JUMP_RULE_COUNT] = {
    {"Exact", "y += mean_v * dt", 0x6fdde8},
    {"Euler", "y += v * dt", 0xf2d35c},
};

/* `scale` is in pixels for each metre. */
static void draw_body(const struct jumper *jumper, double x, double ground, double scale)
{
    double side = BODY_SIDE * scale;
    double top = ground - jumper->height * scale - side;
    draw_color(looks[jumper->rule].color, 1);
    draw_box(x - side / 2, top, side, side);
    draw_color(BACKGROUND, 1);
    for (int eye = 0; eye < 2; eye++)
        draw_box(x + side * (0.25 * eye - 0.05), top + side * 0.25, side * 0.12, side * 0.25);
}

/* A dashed line shows how high the feet should get, and a solid one how high they got. */
static void draw_jump(const struct jumper *jumper, double x, double ground, double scale)
{
    double reach = MARK_REACH * scale;
    draw_color(RULE, 1);
    draw_box(x - reach, ground, 2 * reach, 2);
    draw_color(BRIGHT, 0.5);
    for (int dash = 0; dash + 5 <= 2 * reach; dash += 10)
        draw_box(x - reach + dash, ground - JUMP_HEIGHT * scale, 5, 1);
    draw_color(looks[jumper->rule].color, 1);
    if (jumper->peak > 0)
        draw_box(x - reach, round(ground - jumper->peak * scale), 2 * reach, 2);
    draw_body(jumper, x, ground, scale);
}

static void draw_words(const struct jumper *jumper, double x, double top)
{
    draw_color(looks[jumper->rule].color, 1);
    draw_text(x, top + 32, TEXT_MEDIUM, 0, "%s", looks[jumper->rule].name);
    draw_color(DIM, 1);
    draw_text(x, top + 52, TEXT_SMALL, 0, "%s", looks[jumper->rule].rule);
    draw_color(jumper->peak < JUMP_HEIGHT - TOO_LOW ? ALARM : BRIGHT, 1);
    if (jumper->peak > 0)
        draw_text(x, top + 80, TEXT_MEDIUM, 0, "peak %.2f m", jumper->peak);
}

void jump_view_draw_lane(const struct jumper jumpers[JUMP_RULE_COUNT], double top)
{
    draw_color(RULE, 0.6);
    draw_box(MARGIN, top, CANVAS_WIDTH - 2 * MARGIN, 1);
    draw_color(BRIGHT, 1);
    draw_text(MARGIN, top + 32, TEXT_MEDIUM, 0, "A jump of %.0f m", JUMP_HEIGHT);
    draw_color(DIM, 1);
    draw_text(MARGIN, top + 52, TEXT_SMALL, 0, "Space jumps too");
    for (int i = 0; i < JUMP_RULE_COUNT; i++) {
        double left = LANE_LEFT + i * LANE_SHARE;
        draw_jump(&jumpers[i], left + MARK_REACH * LANE_SCALE, CANVAS_HEIGHT - 14, LANE_SCALE);
        draw_words(&jumpers[i], left + 2 * MARK_REACH * LANE_SCALE + 20, top);
    }
}

static void draw_cloud(double time)
{
    double x = 790 + 90 * sin(0.9 * time);
    double y = 130 + 30 * sin(1.7 * time);
    draw_color(DIM, 1);
    draw_line(x - 28, y, x + 28, y, 24);
    draw_line(x - 8, y - 14, x + 8, y - 14, 26);
}

void jump_view_draw_alone(const struct jumper *jumper, double time)
{
    draw_cloud(time);
    draw_jump(jumper, CANVAS_WIDTH / 2.0, CANVAS_HEIGHT - 70, ALONE_SCALE);
    draw_words(jumper, MARGIN, 10);
    draw_color(DIM, 1);
    draw_text(CANVAS_WIDTH / 2.0, CANVAS_HEIGHT - 34, TEXT_MEDIUM, 0.5, "Press Space to jump");
}
